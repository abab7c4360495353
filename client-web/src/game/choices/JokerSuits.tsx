import { Pip, SUITS } from "../../cards";
import { isSecondTap } from "../../ui/doubleTap";
import { Sheet } from "../../ui/Sheet";
import { capitalised, SUIT_NAMES } from "../../wording/cards";
import { actionWords } from "../../wording/game";
import type { Turn } from "../useTurn";

interface Props {
  /** The move that wants a suit: leading the joker, or giving it one for the whole hand. */
  verb: "play JK" | "joker";
  turn: Turn;
  onClose: () => void;
}

export function JokerSuits({ verb, turn, onClose }: Props) {
  return (
    <Sheet isMove title={verb === "joker" ? actionWords.jokerSuit : actionWords.jokerLead} onClose={onClose}>
      <div class="choices joker-suits" data-live>
        {SUITS.map((suit) => {
          const move = `${verb} ${suit}`;
          const open = turn.legal.includes(move);
          function choose(event: MouseEvent): void {
            if (isSecondTap(event)) return;
            if (open) {
              turn.move(move);
              onClose();
            } else turn.askWhyNot(move);
          }
          return (
            <button
              key={suit}
              type="button"
              data-gone={!open}
              data-hinted={turn.hint?.move === move}
              aria-disabled={!open}
              onClick={choose}
            >
              <Pip suit={suit} />
              {capitalised(SUIT_NAMES[suit])}
            </button>
          );
        })}
      </div>
    </Sheet>
  );
}
