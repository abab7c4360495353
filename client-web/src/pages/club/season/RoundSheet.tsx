import { useAnswer, Waiting } from "../../../features/answers/useAnswer";
import { Sheet } from "../../../shared/ui/Sheet";
import { nightWords as words } from "../../../shared/wording/club";
import { HandRow, MatchList, useLedgerReview } from "../ledger/Matches";

interface Props {
  night: number;
  round: number;
  duplicate: boolean;
  onClose: () => void;
}

/** A finished round. In duplicate, each deal with what every table made of it. */
export function RoundSheet({ night, round, duplicate, onClose }: Props) {
  const asked = useAnswer({ type: "round_results", night, round });
  const review = useLedgerReview();
  const matches = asked.answer?.matches ?? [];
  const deals = Array.from(
    { length: Math.max(0, ...matches.map(({ hands }) => hands.length)) },
    (_, index) => index + 1,
  );
  return (
    <Sheet full title={(duplicate ? words.deals : words.results)(round)} onClose={onClose}>
      <div class="stack">
        <Waiting {...asked} />
        {!duplicate && <MatchList matches={matches} />}
        {duplicate && asked.answer && deals.length === 0 && <p>{words.nothingYet}</p>}
        {duplicate && deals.length > 0 && <p>{words.workingHelp}</p>}
        {duplicate &&
          deals.map((hand) => (
            <section key={hand} class="section">
              <h3>{words.deal(hand)}</h3>
              <ul class="list">
                {matches.map((match) => (
                  <HandRow key={match.number} match={match} hand={hand} onOpen={review.open} />
                ))}
              </ul>
            </section>
          ))}
      </div>
      {review.shown}
    </Sheet>
  );
}
