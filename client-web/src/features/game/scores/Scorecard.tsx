import { BidLabel } from "../../../shared/cards";
import { type Company, countSides, sides, tricksFor } from "../../../shared/model/company";
import type { Rules, ScoreRow, TableMessage } from "../../../shared/protocol.gen";
import { actionWords, points, scoreWords, sideLabel, who } from "../../../shared/wording/game";
import { dealtCompany } from "../../../state/line-ups";
import { Change, working } from "./Result";

interface Props {
  company: Company;
  table: TableMessage;
  /** Opens a hand's review. Without it the rows cannot be tapped. */
  onReview?: (hand: number) => void;
}

export function Scorecard({ company, table, onReview }: Props) {
  const rows = table.scorecard;
  if (rows.length === 0) return <p class="scorecard">{scoreWords.empty}</p>;
  // With more than two columns, the contract has a row to itself.
  const stacked = countSides(company) > 2;
  return (
    <table class="scorecard" data-sides={sides(company).length}>
      <thead>
        <tr>
          {!stacked && <th class="scorecard-hand">{scoreWords.hand}</th>}
          {sides(company).map((side) => (
            <th key={side}>{sideLabel(company, side)}</th>
          ))}
        </tr>
      </thead>
      {rows.map((row) => {
        const outcome = <Outcome company={dealtCompany(table, row.hand)} row={row} rules={table.rules} />;
        const head = (
          <th class="scorecard-hand" scope="rowgroup" colSpan={stacked ? countSides(company) : 1}>
            {onReview ? (
              <button type="button" onClick={() => onReview(row.hand)}>
                <span class="visually-hidden">{actionWords.reviewHand(row.hand)}: </span>
                {outcome}
              </button>
            ) : (
              outcome
            )}
          </th>
        );
        return (
          <tbody key={row.hand}>
            {stacked && <tr>{head}</tr>}
            <tr>
              {!stacked && head}
              {sides(company).map((side) => (
                <td key={side}>
                  <span class="working">{working(company, row, side)} </span>
                  <Change by={row.change[side] ?? 0} /> <span class="total">{points(row.scores[side] ?? 0)}</span>
                </td>
              ))}
            </tr>
          </tbody>
        );
      })}
      {onReview && <caption>{scoreWords.tapToReview}</caption>}
    </table>
  );
}

function Outcome({ company, row, rules }: { company: Company; row: ScoreRow; rules: Rules }) {
  if (!row.contract) return <>{scoreWords.outcome(company, row, rules)}</>;
  return (
    <>
      <BidLabel bid={row.contract.bid} /> <bdi>{who(company, row.contract.seat)}</bdi>{" "}
      <span class="working">{scoreWords.verdict(Boolean(row.made), tricksFor(company, row.contract, row))}</span>
    </>
  );
}
