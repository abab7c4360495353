import { useEffect, useRef, useState } from "preact/hooks";
import type { GameView, TableMessage, TrickView } from "../../shared/protocol.gen";
import type { Preferences } from "../../state/storage/preferences";

const STAY_MS = { brief: 1600, long: 4000, tap: null };
const RESULT_MS = 4000;

export type Ending = Pick<
  GameView,
  "auction" | "result" | "winners" | "scores" | "claimed" | "claimed_cards" | "hands_left"
>;

/** What stays on the table to be read, although the game has moved on. */
export interface Pause {
  trick?: TrickView;
  /** The hand before this one, when the deal came too soon after it. */
  ending?: Ending;
  /** How long it lasts in all, or null until it is ended. */
  milliseconds: number | null;
  /** It is worth a button that ends it. */
  asks: boolean;
  end(): void;
}

export function usePause(table: TableMessage, game: GameView, stays: Preferences["trickStays"]): Pause {
  const now = { deal: `${table.match} ${game.hand}`, count: game.tricks.length };
  const [cleared, setCleared] = useState(now);
  const fresh = now.count > (cleared.deal === now.deal ? cleared.count : 0);
  const skipped = useSkippedResult(table, game, game.result !== null && !fresh, stays === "tap");
  const milliseconds = STAY_MS[stays];

  useEffect(() => {
    if (fresh && milliseconds === null) return;
    const timer = setTimeout(() => setCleared(now), fresh ? (milliseconds ?? 0) : 0);
    return () => clearTimeout(timer);
  }, [now.deal, now.count, milliseconds]);

  if (skipped.ending) return { ...skipped, milliseconds: RESULT_MS, asks: true };
  return {
    trick: fresh ? game.tricks.at(-1) : undefined,
    milliseconds,
    asks: fresh && milliseconds === null,
    end: () => setCleared(now),
  };
}

/** Finds a result that was never shown. An automatic deal can come before the hand's last view is drawn. */
function useSkippedResult(table: TableMessage, game: GameView, onShow: boolean, untilTapped: boolean) {
  const watched = useRef<{ match: number; game: GameView; resultSince?: number }>({ match: table.match, game });
  const owed = useRef<{ game: GameView; until: number } | null>(null);
  const [, redraw] = useState(0);

  const { match, game: before, resultSince = Date.now() } = watched.current;
  if (match !== table.match || before.hand !== game.hand) {
    const dealtItself = table.settings.auto_deal && match === table.match && before.hand === game.hand - 1;
    const until = resultSince + RESULT_MS;
    owed.current = dealtItself && until > Date.now() ? { game: before, until } : null;
    watched.current = { match: table.match, game };
  }
  watched.current.game = game;
  if (onShow) watched.current.resultSince ??= Date.now();

  function end(): void {
    owed.current = null;
    redraw(Date.now());
  }

  const due = owed.current;
  useEffect(() => {
    if (!due || untilTapped) return;
    const timer = setTimeout(end, due.until - Date.now());
    return () => clearTimeout(timer);
  }, [due, untilTapped]);

  const result = table.scorecard.find((row) => row.hand === due?.game.hand);
  return { ending: due && result ? { ...due.game, result, scores: result.scores } : undefined, end };
}
