import { Refusal, request } from "../connection";
import type { GameView, MatchRecord } from "../protocol.gen";
import { recordWords as words } from "../wording/home";
import { BadRecord } from "./read";
import { SLICE } from "./slices";

export interface Checked {
  record: MatchRecord;
  /** The game after its last move. */
  ending?: GameView;
}

/** The record in clean notation, once the server has checked every card and move in it. */
export async function checked(typed: MatchRecord): Promise<Checked> {
  let ending: GameView | undefined;
  let clean: MatchRecord | undefined;
  let { scores } = typed;
  for (let from = 0; from < typed.hands.length; from += SLICE) {
    const slice = { ...typed, scores, hands: typed.hands.slice(from, from + SLICE) };
    const {
      record = slice,
      scorecard,
      steps,
    } = await request({ type: "review", record: slice }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      throw new BadRecord(from && error.code === "bad_request" ? words.later(from + 1, error.message) : error.message);
    });
    clean = clean ? { ...clean, hands: [...clean.hands, ...record.hands] } : record;
    scores = scorecard?.at(-1)?.scores;
    ending = steps?.at(-1)?.game;
  }
  return { record: clean ?? typed, ending };
}
