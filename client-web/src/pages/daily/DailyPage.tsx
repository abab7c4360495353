import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useClub } from "../../features/club/useClub";
import { Doorway } from "../../features/door/Doorway";
import { fragment, replaceAddress } from "../../shared/browser/route";
import { Button } from "../../shared/ui/Button";
import { controlWords, today } from "../../shared/wording/controls";
import { homeWords as words } from "../../shared/wording/home";
import { createTable, Refusal, withdrawEntries } from "../../state/connection";

/**
 * Waits for the day's table, and gives way to it. The fragment may name an earlier day.
 * It is a page that asks nothing else, since a second request would hold up the socket's pings behind a slow deal.
 */
export function DailyPage() {
  const [failure, setFailure] = useState<string>();
  useClub();
  useLayoutEffect(() => withdrawEntries, []);

  async function deal(): Promise<void> {
    setFailure(undefined);
    try {
      const { code } = await createTable({ daily: true, date: fragment.peek() || today() });
      replaceAddress(`t/${code}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setFailure(error.code === "abandoned" ? words.notDealt : error.message);
    }
  }
  useEffect(() => void deal(), []);

  return (
    <Doorway title={words.daily} lead={failure ?? words.dealing}>
      {failure ? <Button onClick={deal}>{controlWords.retry}</Button> : <p role="status">{words.dealingHelp}</p>}
    </Doorway>
  );
}
