import { navigate } from "../../shared/browser/route";
import { leftOver } from "../../shared/model/daily";
import { Button } from "../../shared/ui/Button";
import { today } from "../../shared/wording/controls";
import { homeWords as words } from "../../shared/wording/home";
import { person } from "../../state/connection";

/** Starts or resumes today's deals, and says how far this person has got. */
export function DailyButton() {
  const days = person.value?.daily ?? [];
  const unfinished = leftOver(days, today());
  return (
    <>
      <div class="captioned">
        <Button onClick={() => navigate("daily")}>{words.daily}</Button>
        <small>{words.dailySummary(days.find(({ date }) => date === today()))}</small>
      </div>
      {unfinished && (
        <Button kind="quiet" icon="undo" onClick={() => navigate(`daily#${unfinished.date}`)}>
          {words.finishEarlierDay}
        </Button>
      )}
    </>
  );
}
