// Today's deals, and the mistakes that wait to be tried again. A date is written like 2031-01-26.
import type { DailyScore, MistakeListed } from "../protocol.gen";

export type Measure = DailyScore["against"];

export const DAILY_HANDS = 4;
export const DAY_MS = 24 * 3600 * 1000;

// From a date's midnight in UTC, as the server counts it.
const OPEN_MS = 2 * DAY_MS;

export const isFinished = ({ hands }: DailyScore) => hands >= DAILY_HANDS;

export const isClosed = (date: string) => Date.now() >= Date.parse(date) + OPEN_MS;

/** An attempt at another day than this one, which can still be finished. */
export const leftOver = (days: DailyScore[], today: string) =>
  days.find((day) => day.date !== today && !isFinished(day) && !isClosed(day.date));

/** Those that are worth trying now. A source narrows them to one table's, or as "CODE/2" to one of its matches. */
export const dueMistakes = (mistakes: MistakeListed[], source?: string) =>
  mistakes.filter(
    ({ table, match, due }) => due * 1000 <= Date.now() && (!source || [table, `${table}/${match}`].includes(source)),
  );
