import { useEffect, useLayoutEffect } from "preact/hooks";
import { navigate, path, replaceAddress } from "../../shared/browser/route";
import { notify } from "../../shared/ui/notices";
import { club, clubMe, exit, hasRoundSeat, myRoundTable } from "../../state/connection";

/** The kinds of notice that pop up, since each could mean that someone is passing for another. */
const WARNINGS = ["let_back_in", "recovered", "merged"];

/** The last of those that this page has seen on this visit, by the club's code. */
const noted = new Map<string, number>();
let holders = 0;
/** The round's table that this page has been taken to. Whoever then goes back to the club may stay there. */
let followed: string | undefined;

/** Keeps the club open while this is shown, and on the way to another page that does the same. */
export function useClub(): void {
  useLayoutEffect(() => {
    holders++;
    return () => {
      holders--;
      queueMicrotask(() => {
        if (holders > 0) return;
        exit("club");
        noted.clear();
      });
    };
  }, []);

  // A member is taken to each round's table.
  const mine = myRoundTable.value;
  useEffect(() => {
    if (!mine || mine === followed) return;
    // In place of the last round's table, which Back would otherwise lead to.
    const go = path.peek() === `t/${followed}` ? replaceAddress : navigate;
    followed = mine;
    if (hasRoundSeat.peek() && club.peek()?.night?.next[clubMe.peek() ?? ""] !== "left") go(`t/${mine}`);
  }, [mine]);

  const shown = club.value;
  const warning = shown?.notices.filter(({ kind }) => WARNINGS.includes(kind ?? "")).at(-1);
  useEffect(() => {
    if (!shown) return;
    if (warning && warning.id > (noted.get(shown.code) ?? warning.id)) notify(warning.text, "chat");
    noted.set(shown.code, warning?.id ?? 0);
  }, [shown?.code, warning?.id]);
}
