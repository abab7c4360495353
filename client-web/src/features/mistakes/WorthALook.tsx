import { useRef } from "preact/hooks";
import { navigate } from "../../shared/browser/route";
import { dueMistakes } from "../../shared/model/daily";
import type { TableMessage } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { lookWords as words } from "../../shared/wording/game";
import { person } from "../../state/connection";
import { missingLevel } from "../../state/server-facts";

/** Under a match's result: how many of this person's decisions in it are worth another look. */
export function WorthALook({ table }: { table: TableMessage }) {
  const source = table.daily ? table.code : `${table.code}/${table.match}`;
  const count = dueMistakes(person.value?.mistakes ?? [], source).length;
  // At a shared table this would lie over word of who is awaited, so it waits until there is something to offer.
  const isLooking =
    table.practice && missingLevel !== "expert" && Boolean(person.value?.reviewing.includes(table.code));
  // A hand that could still be undone is looked through later, so until then there is no all-clear.
  const isWhole = Boolean(table.daily) || table.reviewed_hands >= table.scorecard.length;
  const isAwaited = useRef(false);
  isAwaited.current = count === 0 && (isAwaited.current || (isLooking && isWhole));

  const text = count > 0 ? words.worth(count) : isLooking ? words.looking : isAwaited.current && words.none;
  if (!text || !person.value?.keeps_mistakes) return null;
  return (
    <div class="attention worth-a-look" data-found={count > 0}>
      <div>
        <p role="status">{text}</p>
        {count > 0 && <Button onClick={() => navigate(`mistakes#${source}`)}>{words.open}</Button>}
      </div>
    </div>
  );
}
