import { isFinished } from "../../shared/model/daily";
import type { DailyScore } from "../../shared/protocol.gen";

export const AVERAGED_DAYS = 7;

/** The days that were finished against Expert, in order, each with the average of it and the few before. */
export function againstExpert(days: DailyScore[]): { date: string; score: number; average: number }[] {
  return days
    .filter((day) => day.against === "expert" && isFinished(day))
    .sort((a, b) => a.date.localeCompare(b.date))
    .map(({ date, score }, place, all) => {
      const latest = all.slice(Math.max(0, place + 1 - AVERAGED_DAYS), place + 1);
      return { date, score, average: Math.round(latest.reduce((sum, day) => sum + day.score, 0) / latest.length) };
    });
}
