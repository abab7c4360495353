import type { DailyTable, TableMessage } from "../../shared/protocol.gen";
import { Link } from "../../shared/ui/Link";
import { comparedWords } from "../../shared/wording/compared";
import { dayName, dailyWords as words } from "../../shared/wording/daily";
import { person } from "../../state/connection";
import { HandRow } from "./HandRow";
import { bidderAt, totalOf } from "./seating";

interface Props {
  table: TableMessage;
  daily: DailyTable;
  onOpen: (hand: number) => unknown;
}

/** The day's scorecard. */
export function DayCard({ table, daily, onOpen }: Props) {
  const { comparisons } = table;
  return (
    <div class="section">
      <p>
        <small>{dayName(daily.date)}</small>
        {comparisons.length ? (
          <b>{words.total(totalOf(comparisons), daily.against, comparisons.length)}</b>
        ) : (
          words.noneYet
        )}
      </p>
      {comparisons.length > 0 && (
        <ul class="list">
          {comparisons.map(({ yours, score }, index) => (
            <HandRow
              key={index}
              title={`${words.hand} ${index + 1}`}
              outcome={yours}
              score={score}
              bidder={(seat) => bidderAt(table, seat, comparedWords.own)}
              onOpen={() => onOpen(index + 1)}
            />
          ))}
        </ul>
      )}
    </div>
  );
}

/** The way to each club's board, and how the day is scored. */
export function AboutTheDay({ daily }: { daily: DailyTable }) {
  const clubs = person.value?.places.filter(({ kind, deleted }) => kind === "club" && !deleted) ?? [];
  return (
    <div class="section day-about">
      {clubs.map(({ code, title }) => (
        <Link key={code} to={`c/${code}/daily#${daily.date}`} class="button button-plain">
          {words.boardOf(title ?? "")}
        </Link>
      ))}
      {daily.against === "standard" && <p>{words.standsIn}</p>}
      <small>{words.how(daily.against)}</small>
      <small>{words.scouting}</small>
    </div>
  );
}
