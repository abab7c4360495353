import { useEffect, useState } from "preact/hooks";
import { CardLabel, Pip, printedSuit } from "../../../shared/cards";
import type { Suit } from "../../../shared/model/notation";
import { moveFocus } from "../../../shared/ui/arrowKeys";
import { capitalised, SUIT_NAMES } from "../../../shared/wording/cards";
import { actionWords } from "../../../shared/wording/game";
import type { Turn } from "../useTurn";

/** The cards that a five-player bidder may call. They come a suit at a time, so that each has room for a finger. */
export function CallTable({ turn }: { turn: Turn }) {
  const callable = turn.legal.filter((move) => move.startsWith("call ")).map((move) => move.slice(5));
  const suits = [...new Set(callable.flatMap((card) => printedSuit(card) ?? []))];
  const advised = callable.find((card) => turn.hint?.move === `call ${card}`);
  const [chosenSuit, setSuit] = useState<Suit>();
  const [focused, setFocused] = useState<string>();
  const shown = chosenSuit ?? (advised ? printedSuit(advised) : suits[0]);
  const cards = callable.filter((card) => printedSuit(card) === shown);
  const tabStop = cards.find((card) => card === focused) ?? cards[0];
  useEffect(() => setSuit(undefined), [advised]);
  return (
    <div
      class="panel choices call-table"
      role="toolbar"
      aria-label={actionWords.calls}
      data-live
      data-repeats
      onKeyDown={moveFocus}
    >
      <div class="call-suits">
        {suits.map((suit) => (
          <button
            key={suit}
            type="button"
            tabIndex={-1}
            aria-label={capitalised(SUIT_NAMES[suit])}
            aria-current={suit === shown}
            onClick={() => setSuit(suit)}
          >
            <Pip suit={suit} />
          </button>
        ))}
      </div>
      <div class="call-cards">
        {cards.map((card) => (
          <button
            key={card}
            type="button"
            data-hinted={card === advised}
            tabIndex={card === tabStop ? 0 : -1}
            aria-pressed={turn.picked[0] === card}
            onFocus={() => setFocused(card)}
            onClick={() => (turn.picked[0] === card ? turn.move(`call ${card}`) : turn.pick([card]))}
          >
            <CardLabel card={card} />
          </button>
        ))}
      </div>
    </div>
  );
}
