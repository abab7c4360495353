import { BidLabel } from "../../cards";
import { type Company, sides, tricksFor } from "../../company";
import { dealtCompany } from "../../line-ups";
import type { TableMessage } from "../../protocol.gen";
import { actionWords, points, scoreWords, sideLabel, who } from "../../wording/game";
import { Change, working } from "./Result";

interface Props {
  company: Company;
  table: TableMessage;
  onReview: (hand: number) => void;
}

export function Scorecard({ company, table, onReview }: Props) {
  const rows = table.scorecard;
  if (rows.length === 0) return <p class="scorecard">{scoreWords.empty}</p>;
  return (
    <table class="scorecard" data-sides={sides(company).length}>
      <thead>
        <tr>
          <th>{scoreWords.hand}</th>
          {sides(company).map((side) => (
            <th key={side}>{sideLabel(company, side)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.hand}>
            <th scope="row">
              <button type="button" onClick={() => onReview(row.hand)}>
                <span class="visually-hidden">{actionWords.reviewHand(row.hand)}: </span>
                {row.contract ? (
                  <>
                    <BidLabel bid={row.contract.bid} />{" "}
                    <bdi>{who(dealtCompany(table, row.hand), row.contract.seat)}</bdi>{" "}
                    <span class="working">
                      {scoreWords.verdict(Boolean(row.made), tricksFor(company, row.contract, row))}
                    </span>
                  </>
                ) : (
                  scoreWords.passedOut
                )}
              </button>
            </th>
            {sides(company).map((side) => (
              <td key={side}>
                <span class="working">{working(company, row, side)} </span>
                <Change by={row.change[side] ?? 0} /> <span class="total">{points(row.scores[side] ?? 0)}</span>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
      <caption>{scoreWords.tapToReview}</caption>
    </table>
  );
}
