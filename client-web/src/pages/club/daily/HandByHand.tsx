import { useState } from "preact/hooks";
import { ComparedReview } from "../../../features/compared/ComparedReview";
import { HandRow } from "../../../features/daily/HandRow";
import { BOTS, PARTNER, SEAT } from "../../../features/daily/seating";
import type { ComparedRecordsReply, DailyBoardsReply, DayRow } from "../../../shared/protocol.gen";
import { Choice } from "../../../shared/ui/Choice";
import { comparedWords } from "../../../shared/wording/compared";
import { isolated } from "../../../shared/wording/controls";
import { dailyWords, boardWords as words } from "../../../shared/wording/daily";
import { act, clubMe } from "../../../state/connection";

/** What each member made of one of the hands that the reader has finished. */
export function HandByHand({ boards: { date, finished, day } }: { boards: DailyBoardsReply }) {
  const [hand, setHand] = useState(1);
  const [review, setReview] = useState<{ row: DayRow; hand: number; records: ComparedRecordsReply }>();
  const isMe = (row: DayRow) => row.member === clubMe.value;

  async function open(row: DayRow): Promise<void> {
    const records = await act({ type: "compare_daily", date, hand, member: row.member });
    if (records) setReview({ row, hand, records });
  }

  function bidder(row: DayRow, seat: number): string {
    if (seat === SEAT) return isMe(row) ? comparedWords.own : isolated(row.name);
    return seat === PARTNER ? words.partner : words.opponents;
  }

  const lists = day.map(({ against, rows }) => ({
    against,
    played: rows
      .flatMap((row) => row.hands.slice(hand - 1, hand).map((outcome) => ({ row, outcome })))
      .sort((a, b) => b.outcome.score - a.outcome.score),
  }));
  return (
    <div class="section">
      <Choice
        label={words.byHand}
        options={Array.from({ length: finished }, (_, index) => [index + 1, String(index + 1)] as const)}
        value={hand}
        onChange={setHand}
      />
      {lists.map(
        ({ against, played }) =>
          played.length > 0 && (
            <ul key={against} class="list" aria-label={words.day(against)}>
              {played.map(({ row, outcome }) => (
                <HandRow
                  key={row.member}
                  title={isolated(row.name)}
                  outcome={outcome}
                  score={outcome.score}
                  bidder={(seat) => bidder(row, seat)}
                  onOpen={() => open(row)}
                />
              ))}
            </ul>
          ),
      )}
      <small>{words.tapToReview}</small>
      {review && (
        <ComparedReview
          title={dailyWords.handTitle(review.hand)}
          records={review.records}
          plays={[
            { name: comparedWords.you, seat: SEAT, bots: BOTS },
            isMe(review.row) ? undefined : { name: isolated(review.row.name), seat: null, bots: BOTS },
          ]}
          onClose={() => setReview(undefined)}
        />
      )}
    </div>
  );
}
