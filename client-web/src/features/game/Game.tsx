import "./styles";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { TableMessage, ViewMessage } from "../../shared/protocol.gen";
import { DockedMessages } from "../../shared/ui/Messages";
import { companyIn } from "../../state/line-ups";
import { preferences } from "../../state/storage/preferences";
import { useAlerts } from "./alerts/useAlerts";
import { useTableSounds } from "./alerts/useTableSounds";
import { Actions } from "./choices/Actions";
import { BidTable } from "./choices/BidTable";
import { CallTable } from "./choices/CallTable";
import { JokerSuits } from "./choices/JokerSuits";
import { Clock } from "./felt/Clock";
import { Discards } from "./felt/Discards";
import { Felt } from "./felt/Felt";
import { Seat } from "./felt/Seat";
import { Hand } from "./hand/Hand";
import { handling } from "./hand/handling";
import { Prompt } from "./Prompt";
import { Celebration, companyAt, isOver, ResultOnShow, resultOnShow, TrickOnShow } from "./scene";
import { type LookUp, LookUps } from "./scores/LookUps";
import { Contract, Scores } from "./scores/StatusBar";
import { instruction, jokerWarning, reminder } from "./sentences";
import { useFocusOnTurn } from "./useFocusOnTurn";
import type { Pause } from "./usePause";
import type { Turn } from "./useTurn";

export interface GameProps {
  table: TableMessage;
  view: ViewMessage;
  /** Goes in the top corner. */
  toolbar: ComponentChildren;
  /** Goes where it hides no seat and moves nothing. */
  notices?: ComponentChildren;
  /** What a coach says in place of the prompt, and offers in place of the moves. */
  coaching?: { words: ComponentChildren; moves?: ComponentChildren };
  /** Stand-ins for the parts that speak of a match, where the hand is played for something else. */
  instead?: Partial<Record<"scores" | "scorecard" | "result" | "moves", ComponentChildren>> & { hand?: string };
  onReview?: (hand: number) => void;
}

/** The whole playing screen. */
export function Game({
  table,
  view,
  turn,
  pause,
  toolbar,
  notices,
  coaching,
  instead = {},
  onReview,
}: GameProps & { turn: Turn; pause: Pause }) {
  const { game, you } = view;
  const company = companyAt(table, view);
  const dealt = companyIn(table, company, game.hand);
  const scene = { table, company, game, pause };
  // A seat can change hands with the very move that ends the hand.
  const movers = game.to_move === null ? dealt : company;
  const [lookUp, setLookUp] = useState<LookUp | number | null>(null);
  const [joker, setJoker] = useState<{ turn: string; verb: "play JK" | "joker" } | null>(null);
  const aside = jokerWarning(table, view, turn.picked) ?? reminder(company, table, view) ?? "";
  useAlerts(movers, table.match, view, `${instruction(company, table, view)} ${aside}`);
  useTableSounds(movers, game, pause, resultOnShow(game, pause));

  const over = isOver(game, pause);
  const hasRows = game.rows.length > 0;
  const onLeadJoker = () => setJoker({ turn: turn.id, verb: "play JK" });
  const touch =
    you &&
    handling({
      game,
      you,
      kitty: table.rules.kitty,
      turn,
      lingering: Boolean(pause.trick),
      onNextTrick: pause.end,
      onLeadJoker,
    });
  const discarding = Boolean(you?.legal.includes("discard"));
  const clock = view.seconds_left !== null && <Clock view={view} />;
  const root = useFocusOnTurn(turn.legal.length > 0 || over || pause.asks, `${view.turn} ${pause.asks} ${joker?.turn}`);

  function panelInPlay() {
    if (over && !pause.ending && instead.result) return instead.result;
    if (over || pause.ending) return <ResultOnShow {...scene} />;
    if (joker?.turn === turn.id) return <JokerSuits verb={joker.verb} turn={turn} onClose={() => setJoker(null)} />;
    if (turn.legal.includes("alone")) return <CallTable turn={turn} />;
    if (game.phase !== "bidding") return null;
    return (
      <BidTable
        key={game.hand}
        auction={game.auction}
        values={table.variant.bids}
        byLevel={preferences.value.largePrint || hasRows}
        turn={turn}
      />
    );
  }
  const panel = panelInPlay();

  return (
    <div
      ref={root}
      class="game"
      data-phase={game.phase}
      data-hand={game.hand}
      data-turn={view.turn}
      data-over={over}
      data-mine={game.to_move === you?.seat}
      data-watching={!you}
      data-rows={hasRows}
      data-coached={Boolean(coaching)}
    >
      <div class="game-top">
        {instead.scores ?? (
          <Scores company={game.winners ? dealt : company} game={game} onOpen={() => setLookUp("scorecard")} />
        )}
        <Contract
          company={dealt}
          game={game}
          hands={table.rules.hands}
          hand={instead.hand}
          onOpen={() => setLookUp("auction")}
        />
        <div class="game-toolbar">{toolbar}</div>
      </div>
      <div class="game-table">
        <Felt
          company={company}
          game={game}
          clock={clock}
          crowded={Boolean(panel) || discarding}
          rows={hasRows && !over && !pause.ending ? { handling: touch ?? undefined } : undefined}
          onAsk={setLookUp}
        >
          {panel ??
            (discarding ? (
              <Discards picked={turn.picked} count={table.rules.kitty} />
            ) : (
              <TrickOnShow {...scene} moving={turn.moving} />
            ))}
        </Felt>
        {you && touch && !over && <Hand key={game.hand} game={game} you={you} handling={touch} />}
      </div>
      <div class="dock">
        <DockedMessages />
        {notices}
      </div>
      <div class="game-me">
        {coaching?.words ?? (
          <>
            <Seat company={company} game={game} seat={company.me ?? 0} clock={clock} />
            <Prompt
              company={movers}
              table={table}
              view={view}
              turn={turn}
              finished={pause.trick}
              leadsJoker={joker?.turn === turn.id && joker.verb === "play JK"}
            />
          </>
        )}
      </div>
      <Actions
        table={table}
        view={view}
        turn={turn}
        over={over}
        pause={pause}
        instead={coaching?.moves ?? (pause.trick ? undefined : instead.moves)}
        onLastTrick={() => setLookUp("lastTrick")}
        onNameJoker={() => setJoker({ turn: turn.id, verb: "joker" })}
        onReview={onReview && (() => onReview(game.hand))}
      />
      <LookUps
        company={company}
        table={table}
        view={view}
        scorecard={instead.scorecard}
        open={lookUp}
        onClose={() => setLookUp(null)}
        onReview={onReview}
      />
      <Celebration {...scene} />
    </div>
  );
}
