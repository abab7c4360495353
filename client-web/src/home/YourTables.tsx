import { useState } from "preact/hooks";
import { knownTables } from "../storage/tables";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { listOfNames, when } from "../wording/controls";
import { homeWords as words } from "../wording/home";
import { spacedCode } from "../wording/table";

const SHOWN_AT_FIRST = 3;

export function YourTables() {
  const [showAll, setShowAll] = useState(false);
  const all = knownTables.value;
  if (all.length === 0) return null;
  const shown = showAll ? all : all.slice(0, SHOWN_AT_FIRST);
  return (
    <section class="section">
      <h2>{words.yourTables}</h2>
      <ul class="list">
        {shown.map(({ code, practice, names, seen }) => (
          <li key={code}>
            <Link to={`t/${code}`} class="list-row">
              <span class="list-text">
                <strong>{listOfNames(names) || spacedCode(code)}</strong>
                <small>
                  {practice ? words.practice : spacedCode(code)} · {when(seen)}
                </small>
              </span>
              <Icon name="next" />
            </Link>
          </li>
        ))}
      </ul>
      {shown.length < all.length && (
        <Button kind="quiet" onClick={() => setShowAll(true)}>
          {words.showAll(all.length)}
        </Button>
      )}
    </section>
  );
}
