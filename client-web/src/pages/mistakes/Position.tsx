import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { Action } from "../../features/game/choices/Actions";
import { Game } from "../../features/game/Game";
import { NO_TABLE, SEATED } from "../../features/game/no-table";
import type { Turn } from "../../features/game/useTurn";
import { isSameMove } from "../../shared/model/notation";
import type { MistakePositionReply, VerdictReply } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Title } from "../../shared/ui/Page";
import { Sheet } from "../../shared/ui/Sheet";
import { homeWords } from "../../shared/wording/home";
import { mistakeWords as words } from "../../shared/wording/mistakes";
import { act } from "../../state/connection";

export interface Progress {
  mistake: string;
  /** From 1. */
  place: number;
  count: number;
  onNext: () => void;
  onLeave: () => void;
}

const NO_PAUSE = { milliseconds: null, asks: false, end() {} };

/** The playing screen as this person saw it, for one move. Afterwards it marks Expert's, as a hint would. */
export function Position({
  mistake,
  position,
  place,
  count,
  onNext,
  onLeave,
}: Progress & { position: MistakePositionReply }) {
  const { rules, variant, names, game, you } = position;
  const [picked, pick] = useState<string[]>([]);
  const chosen = useSignal<string | null>(null);
  const [verdict, setVerdict] = useState<VerdictReply | null>(null);
  const [isRead, setRead] = useState(false);

  async function move(made: string): Promise<void> {
    if (chosen.peek()) return;
    chosen.value = made;
    const answer = await act({ type: "retry", mistake, move: made });
    if (answer) pick([]);
    else chosen.value = null;
    setVerdict(answer);
  }

  const turn: Turn = {
    id: mistake,
    legal: chosen.value ? [] : you.legal,
    moving: verdict ? null : chosen.value,
    picked,
    hint: verdict && { turn: mistake, move: verdict.better, reason: "" },
    pick,
    move,
    // The move is not legal, so the server's refusal gives the reason and it counts as no try.
    askWhyNot: (tried) => void (chosen.peek() || act({ type: "retry", mistake, move: tried })),
    once: async () => false,
    askHint: async () => {},
  };
  const judged = verdict && (verdict.right ? words.right : words.wrong);
  const onward = place < count ? words.next : words.done;
  const moves = verdict && (
    <>
      <Action onClick={() => setRead(false)}>{words.why}</Action>
      <Action main onClick={onNext}>
        {onward}
      </Action>
    </>
  );
  return (
    <main class="room">
      <Title text={homeWords.mistakes} hidden />
      <p class="round-line">{judged ?? (chosen.value ? words.weighing : words.place(place, count))}</p>
      <Game
        table={{ ...NO_TABLE, rules, variant, seats: names.map((name) => ({ ...SEATED, name })) }}
        view={{ type: "view", turn: mistake, seconds_left: null, game, you }}
        turn={turn}
        pause={NO_PAUSE}
        toolbar={<Button kind="quiet" icon="close" label={words.leave} onClick={onLeave} />}
        instead={{ hand: homeWords.mistakes, scorecard: <p class="scorecard">{words.noScorecard}</p>, moves }}
      />
      {judged && !isRead && (
        <Sheet
          title={judged}
          onClose={() => setRead(true)}
          footer={
            <Button kind="primary" class="wide" onClick={onNext}>
              {onward}
            </Button>
          }
        >
          <Explanation verdict={verdict} chosen={chosen.value ?? ""} />
        </Sheet>
      )}
    </main>
  );
}

function Explanation({ verdict, chosen }: { verdict: VerdictReply; chosen: string }) {
  return (
    <div class="section">
      {!isSameMove(chosen, verdict.better) && <p>{(verdict.right ? words.asGood : words.chosen)(chosen)}</p>}
      <p>
        <b>{words.better(verdict)}</b> {verdict.reason}
      </p>
      <p>{words.worth(verdict)}</p>
      {!verdict.right && <small>{words.comesBack}</small>}
    </div>
  );
}
