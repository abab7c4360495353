import "./compared.css";
import { useEffect } from "preact/hooks";
import { BidLabel } from "../../shared/cards";
import type { Comparison, HandOutcome } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { announce } from "../../shared/ui/notices";
import { comparedWords as words } from "../../shared/wording/compared";
import { scoreWords } from "../../shared/wording/game";
import { Change } from "../game/scores/Result";

interface Props {
  heading: string;
  note?: string;
  comparison: Comparison;
  /** The reader's play, and then the other. */
  names: [string, string];
  /** Who had a seat, in the first play or the second. */
  bidder: (seat: number, play: number) => string;
  onParted: () => unknown;
}

/** A hand's result beside the result of another play of the same deal. */
export function SideBySide({ heading, note, comparison, names, bidder, onParted }: Props) {
  const outcomes = [comparison.yours, comparison.theirs];
  useEffect(() => announce(`${words.spoken(names, outcomes)} ${heading}.`), []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a small screen the keyboard must be able to scroll it
    <section class="panel result compared" aria-label={scoreWords.result} tabIndex={0}>
      <header>
        <h2>{heading}</h2>
        {note && <p>{note}</p>}
      </header>
      <table>
        <thead>
          <tr>
            <td />
            {names.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">{words.contract}</th>
            {outcomes.map((outcome, play) => (
              <td key={play}>
                <ContractOf outcome={outcome} bidder={(seat) => bidder(seat, play)} />
              </td>
            ))}
          </tr>
          <tr>
            <th scope="row">{words.tricks}</th>
            {outcomes.map(({ tricks }, play) => (
              <td key={play}>{tricks}</td>
            ))}
          </tr>
          <tr>
            <th scope="row">{words.points}</th>
            {outcomes.map(({ points }, play) => (
              <td key={play}>
                <Change by={points} />
              </td>
            ))}
          </tr>
        </tbody>
      </table>
      {comparison.parted === null ? (
        <small>{words.same}</small>
      ) : (
        <Button class="wide" onClick={onParted}>
          {words.parted}
        </Button>
      )}
    </section>
  );
}

/** "7♥ by Kooka, made" */
export function ContractOf({ outcome, bidder }: { outcome: HandOutcome; bidder: (seat: number) => string }) {
  if (!outcome.contract) return <span class="working">{words.passed}</span>;
  return (
    <>
      <BidLabel bid={outcome.contract.bid} />{" "}
      <span class="working">{words.by(bidder(outcome.contract.seat), outcome)}</span>
    </>
  );
}
