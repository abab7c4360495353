import type { ComponentChildren } from "preact";
import type { Company } from "../../../shared/model/company";
import type { TableMessage, ViewMessage } from "../../../shared/protocol.gen";
import { Sheet } from "../../../shared/ui/Sheet";
import { feltWords, statusWords } from "../../../shared/wording/game";
import { companyIn } from "../../../state/line-ups";
import { Auction } from "./Auction";
import { LastTrick } from "./LastTrick";
import { Scorecard } from "./Scorecard";

export type LookUp = "scorecard" | "auction" | "lastTrick";

const TITLES = { scorecard: statusWords.scorecard, auction: statusWords.auction, lastTrick: feltWords.lastTrick };

interface Props {
  company: Company;
  table: TableMessage;
  view: ViewMessage;
  /** In place of the match's. */
  scorecard?: ComponentChildren;
  /** A number is a turn of the auction, to be shown with its meaning. */
  open: LookUp | number | null;
  onClose: () => void;
  onReview?: (hand: number) => void;
}

/** What a player may want to check: in a sheet when asked for, and always in sight on a wide screen. */
export function LookUps({ company, table, view: { game, you }, scorecard, open, onClose, onReview }: Props) {
  const trick = game.tricks.at(-1);
  const dealt = companyIn(table, company, game.hand);
  const auction = (opening?: number) => (
    <Auction
      company={dealt}
      auction={game.auction}
      discards={you?.discards}
      rules={{ ...table.rules }}
      opening={opening}
    />
  );
  const contents = {
    scorecard: scorecard ?? <Scorecard company={game.winners ? dealt : company} table={table} onReview={onReview} />,
    auction: auction(),
    lastTrick: trick ? <LastTrick company={dealt} trick={trick} /> : feltWords.noTrick,
  };
  const beside: LookUp[] = [trick ? "lastTrick" : "auction", "scorecard"];
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="game-side" aria-label={statusWords.soFar} tabIndex={0}>
        {beside.map((name) => (
          <div key={name}>
            <h2>{TITLES[name]}</h2>
            {contents[name]}
          </div>
        ))}
      </section>
      {open !== null && (
        <Sheet title={TITLES[typeof open === "number" ? "auction" : open]} onClose={onClose}>
          {typeof open === "number" ? auction(open) : contents[open]}
        </Sheet>
      )}
    </>
  );
}
