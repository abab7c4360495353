import { useEffect } from "preact/hooks";
import { useAnswer, Waiting } from "../../../features/answers/useAnswer";
import { fragment, navigate, path, replaceAddress } from "../../../shared/browser/route";
import { DAILY_HANDS, isClosed } from "../../../shared/model/daily";
import type { ClubMessage, DailyBoardsReply } from "../../../shared/protocol.gen";
import { Button } from "../../../shared/ui/Button";
import { Figures } from "../../../shared/ui/Figures";
import { Page } from "../../../shared/ui/Page";
import { isolated, today } from "../../../shared/wording/controls";
import { dailyWords, dayName, boardWords as words } from "../../../shared/wording/daily";
import { signed } from "../../../shared/wording/game";
import { person } from "../../../state/connection";
import { dateIn, daysAfter } from "./dates";
import { HandByHand } from "./HandByHand";

/** How the club did at one day's deals, which the fragment may name, and over that month. */
export function BoardPage({ club }: { club: ClubMessage }) {
  const date = dateIn(fragment.value) ?? today();
  const own = person.value?.daily.find((day) => day.date === date);
  const asked = useAnswer({ type: "daily_boards", date }, own?.hands ?? 0);
  // The club is not told when a member plays, so look again whenever the page comes back into sight.
  useEffect(() => {
    const look = () => document.hidden || asked.retry();
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  });

  const go = (days: number) => () => replaceAddress(`${path.peek()}#${daysAfter(date, days)}`);
  const mayPlay = date === today() || (own && !isClosed(date));
  return (
    <Page title={words.title} back={`c/${club.code}`}>
      <div class="page-body stack club board">
        <div class="board-date" data-repeats>
          <Button icon="back" label={words.earlier} onClick={go(-1)} />
          <h2 aria-live="polite">{dayName(date)}</h2>
          <Button icon="next" label={words.later} disabled={date >= today()} onClick={go(1)} />
        </div>
        <Waiting {...asked} />
        {asked.answer && asked.answer.finished < DAILY_HANDS && mayPlay && (
          <Button kind="primary" onClick={() => navigate(`daily#${date}`)}>
            {words.play}
          </Button>
        )}
        {asked.answer && <Boards key={date} boards={asked.answer} />}
      </div>
    </Page>
  );
}

function Boards({ boards }: { boards: DailyBoardsReply }) {
  const { date, finished, day, month } = boards;
  return (
    <>
      {day.length === 0 && <p>{words.nobody}</p>}
      {day.map(({ against, rows }) => (
        <div key={against} class="box">
          <Figures
            caption={words.day(against)}
            heads={words.dayHeads}
            rows={rows.map((row) => [
              isolated(row.name),
              dailyWords.handOf(row.finished),
              row.hands.length > 0 ? signed(row.score) : "–",
            ])}
          />
          {finished < DAILY_HANDS && <small>{words.hidden(finished)}</small>}
        </div>
      ))}
      {finished > 0 && <HandByHand boards={boards} />}
      {month.map(({ against, rows }) => (
        <div key={against} class="box">
          <Figures
            caption={words.month(date, against)}
            heads={words.monthHeads}
            rows={rows.map(({ name, days, average }) => [isolated(name), days, signed(average)])}
          />
        </div>
      ))}
      {month.length > 0 && <small>{words.monthHelp}</small>}
    </>
  );
}
