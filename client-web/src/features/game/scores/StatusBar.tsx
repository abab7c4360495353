import { BidLabel, isMisere, tricksBid } from "../../../shared/cards";
import { type Company, inTeams, sides, tricksFor } from "../../../shared/model/company";
import type { ContractView, GameView } from "../../../shared/protocol.gen";
import { nameOf, points, seatWords, sideLabel, statusWords } from "../../../shared/wording/game";

interface Props {
  company: Company;
  game: GameView;
  onOpen: () => void;
}

interface Length {
  /** How many hands the match has, if that is fixed. */
  hands: number | null;
  /** In place of the hand's number. */
  hand?: string;
}

/** Both sides' scores. With more sides, the viewer's and the best of the rest; the others are at their seats. */
export function Scores({ company, game, onOpen }: Props) {
  const [first = 0, ...rest] = sides(company);
  const rival = rest.reduce((best, side) => ((game.scores[side] ?? 0) > (game.scores[best] ?? 0) ? side : best));
  const isOneOfTwo = company.me !== null && company.seats.length === 2;
  return (
    <button type="button" class="status scores" onClick={onOpen}>
      <span class="visually-hidden">{statusWords.scorecard} </span>
      {[first, rival].map((side) => (
        <span key={side} class="scores-side">
          <span data-side={inTeams(company) ? side : undefined}>
            {side === rival && isOneOfTwo ? statusWords.them : sideLabel(company, side)}{" "}
          </span>
          <b>{points(game.scores[side] ?? 0)} </b>
        </span>
      ))}
    </button>
  );
}

/** The contract and how it is going, or the bid to beat. */
export function Contract({ onOpen, ...lines }: Props & Length) {
  return (
    <button type="button" class="status contract" onClick={onOpen}>
      <span class="visually-hidden">{statusWords.auction} </span>
      <ContractLines {...lines} />
    </button>
  );
}

export function ContractLines({ company, game, hands, hand }: Omit<Props, "onOpen"> & Length) {
  if (!game.contract && (game.phase === "play" || game.tricks.length > 0)) {
    return (
      <span class="contract-lines">
        <span>{statusWords.noContract} </span>
        <b>{statusWords.forTricks}</b>
      </span>
    );
  }
  const [seat, bid] = game.auction.filter(([, said]) => said !== "pass").at(-1) ?? [];
  const { contract } = game;
  return (
    <>
      {bid && <BidLabel bid={bid} />}
      <span class="contract-lines">
        <span>
          {seat === undefined ? (
            statusWords.bidding
          ) : (
            <>
              <span class="contract-unit">{statusWords.by} </span>
              {seat === company.me ? statusWords.you : nameOf(company, seat)}
            </>
          )}{" "}
        </span>
        <b>
          {contract ? progress(company, contract, game) : (hand ?? statusWords.hand(game, hands))}
          {contract && !isMisere(contract.bid) && <span class="contract-unit"> {statusWords.tricks}</span>}
        </b>{" "}
      </span>{" "}
    </>
  );
}

function progress(company: Company, contract: ContractView, game: GameView): string {
  const taken = tricksFor(company, contract, game);
  return isMisere(contract.bid) ? seatWords.tricks(taken) : statusWords.progress(taken, tricksBid(contract.bid));
}
