import { useEffect, useState } from "preact/hooks";
import type { Pause } from "../../features/game/usePause";
import type { Turn } from "../../features/game/useTurn";
import { cardsIn, leftBower } from "../../shared/cards";
import { isSameMove } from "../../shared/model/notation";
import type { Step, ViewMessage } from "../../shared/protocol.gen";
import { firstHandWords as words } from "../../shared/wording/first-hand";
import { RECORD } from "./deal";

const OTHERS_MOVE_MS = 900;

/** Walks through the set hand. It waits for the learner's own moves, and after everything that needs explaining. */
export function useLesson(steps: Step[]) {
  const [at, setAt] = useState(0);
  const [pausesRead, setPausesRead] = useState(0);
  const [picked, pick] = useState<string[]>([]);
  const [correction, setCorrection] = useState<string>();

  const { game, cards, legal } = steps[at] as Step;
  const paused = pausesRead < words.opening.length + game.tricks.length;
  const wanted = game.to_move === 0 && !paused ? (steps[at + 1]?.move ?? "") : "";
  const lesson = Object.entries(words.lessons).find(([move]) => isSameMove(move, wanted))?.[1];

  useEffect(() => {
    if (paused || game.to_move === 0 || game.to_move === null) return;
    const timer = setTimeout(() => setAt(at + 1), OTHERS_MOVE_MS);
    return () => clearTimeout(timer);
  }, [at, paused]);

  function move(made: string): void {
    const isRight = isSameMove(made, wanted);
    if (isRight || game.phase !== "discard") pick([]);
    if (isRight) setAt(at + 1);
    setCorrection(isRight ? undefined : lesson?.help);
  }

  function askWhyNot(tried: string): void {
    const isBower = cardsIn(tried)[0] === leftBower(game) && game.led === "D";
    if (game.led) setCorrection(isBower ? words.leftBower : words.mustFollow(game.led));
    else setCorrection(tried === "bid misere" ? words.tooSoon : words.tooLow);
  }

  const mine = lesson ? legal.filter((each) => each !== "claim") : [];
  const kitty = game.phase === "discard" ? (RECORD.hands[0]?.kitty ?? []) : [];
  const view: ViewMessage = {
    type: "view",
    turn: String(at),
    seconds_left: null,
    game,
    you: { seat: 0, cards: cards[0] ?? [], picked_up: kitty, discards: [], legal: mine },
  };
  const turn: Turn = {
    id: view.turn,
    legal: mine,
    moving: null,
    picked,
    hint: lesson?.shown || correction ? { turn: view.turn, move: wanted, reason: "" } : null,
    pick,
    move,
    askWhyNot,
    once: async () => false,
    askHint: async () => {},
  };
  const pause: Pause = {
    trick: paused ? game.tricks.at(-1) : undefined,
    milliseconds: null,
    asks: paused,
    end: () => paused && setPausesRead(pausesRead + 1),
  };

  const between = game.result ? words.score : game.contract ? words.playing : words.bidding;
  const said = paused ? [...words.opening, ...words.tricks][pausesRead] : (correction ?? lesson?.ask ?? between);
  return { view, turn, pause, said, done: Boolean(game.result) && !paused };
}
