import { request } from "../connection";
import type { MatchRecord, Step } from "../protocol.gen";

/** The most hands that the server takes in one request. */
export const SLICE = 40;

/** The steps of one hand (from 1). A long record is walked in slices, each giving the scores before the next. */
export async function stepsOf(record: MatchRecord, hand: number): Promise<Step[]> {
  let { scores } = record;
  for (let from = 0; ; from += SLICE) {
    const hands = record.hands.slice(from, Math.min(from + SLICE, hand));
    const { scorecard, steps = [] } = await request({ type: "review", record: { ...record, scores, hands } });
    if (from + SLICE >= hand) return steps;
    scores = scorecard?.at(-1)?.scores;
  }
}

/** One hand as a record of its own. */
export function handAlone(record: MatchRecord, hand: number, steps: Step[]) {
  return { ...record, scores: steps[0]?.game.scores, hands: record.hands.slice(hand - 1, hand) };
}
