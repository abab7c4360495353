// This browser's finished matches, newest first.
import { LEVELS, type Level } from "../levels";
import { fieldsOf, stored } from "./stored";

export const HISTORY_VERSION = 1;
const MOST = 500;

interface PastHand {
  /** Null, like `bidder` and `made`, for a hand that was passed out. */
  bid: string | null;
  bidder: number | null;
  made: boolean | null;
  scores: number[];
}

export interface PastMatch {
  id: string;
  /** When it was seen to end, in milliseconds since 1970. */
  at: number;
  practice: boolean;
  assisted: boolean;
  /** The strongest opposing bot, or null if any opponent was a person. */
  level: Level | null;
  names: string[];
  seat: number;
  /** Sides. Empty if the match was called off. */
  winners: number[];
  opening: number[];
  hands: PastHand[];
}

const store = stored("history", HISTORY_VERSION, (data) => {
  const { matches, cleared } = fieldsOf(data);
  return {
    matches: Array.isArray(matches) ? matches.filter(isMatch) : [],
    /** So that opening a finished table again does not bring its match back. */
    cleared: isListOf(cleared, "string") ? (cleared as string[]) : [],
  };
});

export const pastMatches = () => store.current.value.matches;
export const historyIsLasting = store.lasting;

export function keepMatch(match: PastMatch): void {
  store.update(({ matches, cleared }) => {
    const kept = matches.find(({ id }) => id === match.id);
    // A match ends twice only when its last move is undone.
    const unchanged =
      kept && JSON.stringify([kept.assisted, kept.hands]) === JSON.stringify([match.assisted, match.hands]);
    if (unchanged || cleared.includes(match.id)) return { matches, cleared };
    return { matches: [match, ...matches.filter((other) => other !== kept)].slice(0, MOST), cleared };
  });
}

export function clearHistory(): void {
  store.update(({ matches, cleared }) => ({
    matches: [],
    cleared: [...matches.map(({ id }) => id), ...cleared].slice(0, MOST),
  }));
}

function isListOf(data: unknown, kind: "string" | "number"): boolean {
  return Array.isArray(data) && data.every((item) => typeof item === kind);
}

function isHand(data: unknown): boolean {
  const { bid, scores } = fieldsOf(data);
  return (bid === null || typeof bid === "string") && isListOf(scores, "number");
}

function isMatch(data: unknown): data is PastMatch {
  const { id, at, level, names, seat, winners, opening, hands } = fieldsOf(data);
  return (
    typeof id === "string" &&
    isListOf([at, seat], "number") &&
    (level === null || LEVELS.includes(level as Level)) &&
    isListOf(names, "string") &&
    isListOf(winners, "number") &&
    isListOf(opening, "number") &&
    Array.isArray(hands) &&
    hands.every(isHand)
  );
}
