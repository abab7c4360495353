import { useState } from "preact/hooks";
import { BidLabel, isMisere, MISERES, STRAINS, TRICK_COUNTS } from "../../cards";
import { BID_VALUES, type GameView } from "../../protocol.gen";
import { moveFocus } from "../../ui/arrowKeys";
import { actionWords, handWords } from "../../wording/game";
import type { Turn } from "../useTurn";

const SUIT_BIDS = TRICK_COUNTS.flatMap((tricks) => STRAINS.map((strain) => `${tricks}${strain}`));

interface Props {
  auction: GameView["auction"];
  withMisere: boolean;
  turn: Turn;
}

/** Every bid and its worth. One tap picks a bid, and a second makes it. */
export function BidTable({ auction, withMisere, turn }: Props) {
  const [focused, setFocused] = useState<string>();
  const bids = withMisere ? [...SUIT_BIDS, ...MISERES] : SUIT_BIDS;
  const made = auction.map(([, said]) => said).filter((said) => said !== "pass");
  const myTurn = turn.legal.length > 0;
  const isOpen = (bid: string) => turn.legal.includes(`bid ${bid}`);
  const passedBy = Math.max(-1, ...made.map((bid) => SUIT_BIDS.indexOf(bid)));
  const tabStop = focused ?? bids.find(isOpen) ?? bids[0];

  function tap(bid: string): void {
    if (!myTurn) return;
    if (!isOpen(bid)) turn.askWhyNot(`bid ${bid}`);
    else if (turn.picked[0] === bid) turn.move(`bid ${bid}`);
    else turn.pick([bid]);
  }

  return (
    <div
      class="panel choices bid-table"
      role="toolbar"
      aria-label={actionWords.bids}
      data-live={myTurn}
      onKeyDown={moveFocus}
    >
      {bids.map((bid, index) => {
        const value = BID_VALUES[bid] ?? 0;
        const hinted = turn.hint?.move === `bid ${bid}`;
        return (
          <button
            key={bid}
            type="button"
            class={isMisere(bid) ? "bid-wide" : undefined}
            data-gone={myTurn ? !isOpen(bid) : index <= passedBy}
            data-standing={bid === made.at(-1)}
            data-hinted={hinted}
            tabIndex={bid === tabStop ? 0 : -1}
            aria-pressed={turn.picked[0] === bid || turn.moving === `bid ${bid}`}
            aria-disabled={!isOpen(bid)}
            onFocus={() => setFocused(bid)}
            onClick={() => tap(bid)}
          >
            <BidLabel bid={bid} />
            <span class="bid-value">{value}</span>
            <span class="visually-hidden">
              {actionWords.points}
              {hinted && `, ${handWords.hinted}`}
            </span>
          </button>
        );
      })}
    </div>
  );
}
