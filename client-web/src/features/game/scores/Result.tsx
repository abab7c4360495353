import { CardRow, Kookaburra } from "../../../shared/cards";
import { type Company, seatsOf, sides, tricksFor, wasPlayed } from "../../../shared/model/company";
import type { ScoreRow, TableMessage } from "../../../shared/protocol.gen";
import { isolated } from "../../../shared/wording/controls";
import { points, scoreWords, sideLabel, sideNames, signed, who } from "../../../shared/wording/game";
import { preferences } from "../../../state/storage/preferences";
import type { Ending } from "../usePause";

/** Where a side's points in this hand came from: "3 × 10". */
export function working(company: Company, row: ScoreRow, side: number): string {
  const tricks = seatsOf(company, side).reduce((sum, seat) => sum + (row.taken[seat] ?? 0), 0);
  return scoreWords.basis(row.basis[side] ?? "none", tricks, row.partner !== null, row.scores[side] ?? 0);
}

interface Props {
  company: Company;
  game: Ending;
  table?: TableMessage;
}

/** How the hand ended and, if it was the last, the match. */
export function Result({ company, game, table }: Props) {
  const { result, winners, claimed } = game;
  const outcome = result && scoreWords.outcome(company, result, game);
  const backwards = sides(company).filter(
    (side) => (game.scores[side] ?? 0) <= -(table?.rules.target ?? Number.POSITIVE_INFINITY),
  );
  const details = [
    table?.ended && scoreWords.ended[table.ended],
    winners && outcome && `${outcome}.`,
    result?.contract && !winners && scoreWords.took(tricksFor(company, result.contract, result)),
    result && !wasPlayed(result) && scoreWords.noScore,
    winners && game.hands_left === 0 && scoreWords.lastHand,
    claimed !== null && scoreWords.claimed(who(company, claimed)),
    ...backwards.map((side) => scoreWords.backDoor(sideNames(company, side))),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a small screen the keyboard must be able to scroll it
    <section class="panel result" aria-label={scoreWords.result} tabIndex={0}>
      <header>
        {winners && <Kookaburra class="result-bird" />}
        {result?.contract && !winners && preferences.value.moments && (
          <span class="stamp" data-made={result.made} aria-hidden="true">
            {scoreWords.stamp(Boolean(result.made))}
          </span>
        )}
        <h2>{winners ? scoreWords.winners(company, winners) : outcome}</h2>
        <p>{details.filter(Boolean).join(" ")}</p>
        {claimed !== null && <CardRow cards={game.claimed_cards} label={scoreWords.claimedCards} />}
      </header>
      <table>
        <thead class="visually-hidden">
          <tr>
            <th>{scoreWords.side}</th>
            <th>{scoreWords.thisHand}</th>
            <th>{scoreWords.score}</th>
          </tr>
        </thead>
        <tbody>
          {sides(company).map((side) => (
            <tr key={side}>
              <th scope="row">{sideLabel(company, side)}</th>
              <td>
                {result && <span class="working">{working(company, result, side)} </span>}
                {result && <Change by={result.change[side] ?? 0} />}
              </td>
              <td class="total">{points(game.scores[side] ?? 0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {winners && table && <Tally company={company} table={table} />}
    </section>
  );
}

export const Change = ({ by }: { by: number }) => <b data-sign={Math.sign(by)}>{signed(by)}</b>;

function Tally({ company, table }: { company: Company; table: TableMessage }) {
  const winners = [...table.seats, ...table.watchers].flatMap((person) => (person?.wins ? [person] : []));
  return (
    <p class="tally">
      {winners.length > 0 && `${scoreWords.tally}: `}
      {winners
        .sort((a, b) => b.wins - a.wins)
        .map(({ name, wins }) => (
          <span key={name}>
            {isolated(name)} <b>{wins}</b>{" "}
          </span>
        ))}
      {table.helped.length > 0 && (
        <small>{scoreWords.assisted(table.helped.map((side) => sideLabel(company, side)))}</small>
      )}
    </p>
  );
}
