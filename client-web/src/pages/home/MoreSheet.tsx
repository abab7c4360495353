import { dueMistakes } from "../../shared/model/daily";
import { Icon, type IconName } from "../../shared/ui/Icon";
import { Link } from "../../shared/ui/Link";
import { MenuItem } from "../../shared/ui/MenuItem";
import { Sheet } from "../../shared/ui/Sheet";
import { homeWords as words } from "../../shared/wording/home";
import { person } from "../../state/connection";

interface Props {
  onClose: () => void;
  onOpen: (sheet: "join" | "club" | "preferences") => void;
}

/** Every destination that the home page itself leaves out. */
export function MoreSheet({ onClose, onOpen }: Props) {
  const link = (to: string, icon: IconName, label: string) => (
    <li>
      <Link to={to} class="list-row">
        <Icon name={icon} />
        {label} {to === "mistakes" && <ToRetry />}
      </Link>
    </li>
  );
  return (
    <Sheet title={words.more} onClose={onClose}>
      <ul class="list menu home-more">
        <MenuItem icon="next" label={words.join} onClick={() => onOpen("join")} />
        <MenuItem icon="people" label={words.startClub} onClick={() => onOpen("club")} />
        {link("mistakes", "hint", words.mistakes)}
        {link("history", "chart", words.history)}
        {link("first-hand", "lastTrick", words.firstHand)}
        {link("how-to-play", "book", words.howToPlay)}
        {link("review", "file", words.openRecord)}
        {link("tv", "tv", words.tv)}
        <MenuItem icon="sliders" label={words.preferences} onClick={() => onOpen("preferences")} />
        {link("you", "phone", words.you)}
      </ul>
    </Sheet>
  );
}

/** How many mistakes are due. `hidden` keeps it out of its button's name. */
export function ToRetry({ hidden }: { hidden?: boolean }) {
  const count = dueMistakes(person.value?.mistakes ?? []).length;
  if (count === 0) return null;
  return (
    <span class="your-turn" aria-hidden={hidden}>
      {words.toRetry(count)}
    </span>
  );
}
