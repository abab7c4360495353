import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Request, TableMessage, ViewMessage } from "../../shared/protocol.gen";
import { announce } from "../../shared/ui/notices";
import { promptWords } from "../../shared/wording/game";
import { act } from "../../state/connection";
import { preferences } from "../../state/storage/preferences";

export type Turn = ReturnType<typeof useTurn>;

/** What this player has picked, sent and been advised. Each lasts only for the turn or phase that it was for. */
export function useTurn(table: TableMessage, { turn, game, you }: ViewMessage) {
  const stage = `${table.match} ${game.hand} ${game.phase} ${you?.seat}`;
  const picks = useSignal({ stage, items: [] as string[] });
  const sent = useSignal<{ turn: string; request: Request } | null>(null);
  const advice = useSignal<{ turn: string; move: string; reason: string } | null>(null);
  const legal = you?.legal ?? [];
  const waiting = sent.value?.turn === turn ? sent.value.request : null;

  function pick(items: string[]): void {
    picks.value = { stage, items };
  }

  /** At most one request answers a view, however many taps there are before the next view comes. */
  async function once(request: Request): Promise<boolean> {
    if (sent.peek()?.turn === turn) return false;
    sent.value = { turn, request };
    const done = (await act(request)) !== null;
    if (!done && sent.peek()?.request === request) sent.value = null;
    return done;
  }

  async function askHint(): Promise<void> {
    const hint = await act({ type: "hint", turn });
    if (!hint) return;
    const { move, reason: given, stood_in } = hint;
    const reason = stood_in ? promptWords.standardsReason(given) : given;
    advice.value = { turn, move, reason };
    announce(promptWords.hint(move, reason));
  }

  const suggesting = table.practice && !table.daily && preferences.value.suggestedBid && legal.includes("pass");
  useEffect(() => {
    if (suggesting) void askHint();
  }, [suggesting, turn]);

  // Clear old picks, or an undo back to their phase would show them again.
  useEffect(() => {
    if (picks.peek().stage !== stage) pick([]);
  }, [stage]);

  return {
    id: turn,
    legal: waiting ? [] : legal,
    /** The move that is on its way to the server. */
    moving: waiting?.type === "move" ? waiting.move : null,
    picked: picks.value.stage === stage ? picks.value.items : [],
    hint: advice.value?.turn === turn && !waiting ? advice.value : null,
    pick,
    once,
    askHint,
    move(move: string): void {
      if (game.phase !== "discard") pick([]);
      void once({ type: "move", turn, move });
    },
    /** Sends a move that is not in `legal`, so that the server's refusal gives the reason. */
    askWhyNot: (move: string): void => void act({ type: "move", turn, move }),
  };
}
