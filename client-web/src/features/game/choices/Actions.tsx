import type { ComponentChildren } from "preact";
import { navigate } from "../../../shared/browser/route";
import { BidLabel, CardLabel, isMisere } from "../../../shared/cards";
import { inTeams } from "../../../shared/model/company";
import type { TableMessage, ViewMessage } from "../../../shared/protocol.gen";
import { announce, notify } from "../../../shared/ui/notices";
import { bidName } from "../../../shared/wording/cards";
import { actionWords, feltWords, spokenWords, whyNotWords } from "../../../shared/wording/game";
import { act, club, isHost, myRoundTable, runsNight } from "../../../state/connection";
import { mayDeal } from "../../people/idle";
import { hasLastWord } from "../sentences";
import type { Pause } from "../usePause";
import type { Turn } from "../useTurn";
import { TakeBack } from "./TakeBack";
import { Tool } from "./Tool";
import { whyNoUndo } from "./undoing";

interface Props {
  table: TableMessage;
  view: ViewMessage;
  turn: Turn;
  /** The result is on show. */
  over: boolean;
  pause: Pause;
  /** In place of the moves. */
  instead?: ComponentChildren;
  onLastTrick: () => void;
  onNameJoker: () => void;
  onReview?: () => void;
}

/** The row under the thumb: look-ups on the left, and the moves that are not cards on the right. */
export function Actions(props: Props) {
  const { table, view, turn, over, pause, instead, onReview } = props;
  const { game, you } = view;
  const helps = table.practice && !table.daily;
  async function undo(): Promise<void> {
    if (await turn.once({ type: "undo", turn: turn.id })) announce(spokenWords.undone);
  }
  return (
    <div class="actions">
      <div class="tools">
        {helps && you && <Tool icon="undo" label={actionWords.undo} whyNot={whyNoUndo(table, view)} onClick={undo} />}
        {!table.practice && table.settings.take_backs && you && !over && <TakeBack table={table} view={view} />}
        {(helps || table.settings.hints) && you && !over && (
          <Tool
            icon="hint"
            label={actionWords.hint}
            whyNot={turn.legal.length ? undefined : whyNotWords.notYourTurn}
            onClick={turn.askHint}
          />
        )}
        {(game.phase === "play" || game.tricks.length > 0) && (
          <Tool
            icon="lastTrick"
            label={feltWords.lastTrick}
            whyNot={game.tricks.length ? undefined : feltWords.noTrick}
            onClick={props.onLastTrick}
          />
        )}
        {over && game.result && onReview && <Tool icon="review" label={actionWords.review} onClick={onReview} />}
      </div>
      <div class="moves" key={game.phase}>
        {instead ??
          (pause.asks ? (
            <Action main onClick={pause.end}>
              {actionWords.goOn}
            </Action>
          ) : over && game.winners && table.club?.round ? (
            <RoundOver code={table.club.code} at={table.code} />
          ) : over ? (
            mayDeal.value && <HostMoves {...props} />
          ) : (
            <Moves {...props} />
          ))}
      </div>
    </div>
  );
}

function Moves({ table, view, turn, onNameJoker }: Props) {
  const { legal, picked, hint } = turn;
  const [choice] = picked;
  const plain = (move: string, label: string, main = false) => (
    <Action main={main} off={!legal.includes(move)} hinted={hint?.move === move} onClick={() => turn.move(move)}>
      {label}
    </Action>
  );
  const confirm = (verb: "bid" | "call", label: ComponentChildren) => (
    <Action
      main
      off={!legal.includes(`${verb} ${choice}`)}
      whyOff={legal.length ? whyNotWords.unpicked[verb] : undefined}
      onClick={() => turn.move(`${verb} ${choice}`)}
    >
      {label}
    </Action>
  );

  if (view.game.phase === "bidding" && view.you) {
    return (
      <>
        <Pass turn={turn} hasLastWord={hasLastWord(view)} />
        {confirm(
          "bid",
          <>
            {actionWords.bid}{" "}
            {choice &&
              choice !== "pass" &&
              (isMisere(choice) ? <span class="visually-hidden">{bidName(choice)}</span> : <BidLabel bid={choice} />)}
          </>,
        )}
      </>
    );
  }
  if (legal.includes("discard")) {
    const { kitty } = table.rules;
    return (
      <Action
        main
        off={picked.length !== kitty}
        whyOff={whyNotWords.tooFew(kitty - picked.length)}
        onClick={() => turn.move(`discard ${picked.join(" ")}`)}
      >
        {actionWords.discard(picked.length, kitty)}
      </Action>
    );
  }
  if (legal.includes("alone")) {
    return (
      <>
        {plain("alone", actionWords.alone)}
        {confirm(
          "call",
          <>
            {actionWords.call} {choice && <CardLabel card={choice} />}
          </>,
        )}
      </>
    );
  }
  return (
    <>
      {legal.some((move) => move.startsWith("joker ")) && (
        <Action hinted={hint?.move.startsWith("joker ")} onClick={onNameJoker}>
          {actionWords.nameJoker}
        </Action>
      )}
      {legal.includes("claim") && plain("claim", actionWords.claim, true)}
    </>
  );
}

/** The Pass button. Like a bid, it is picked by one tap and made by a second. */
function Pass({ turn, hasLastWord }: { turn: Turn; hasLastWord: boolean }) {
  const open = turn.legal.includes("pass");
  const picked = open && turn.picked[0] === "pass";
  return (
    <button
      type="button"
      class={picked ? "button button-primary" : "button button-plain"}
      data-hinted={turn.hint?.move === "pass"}
      aria-disabled={!open}
      aria-pressed={picked}
      data-repeats
      onClick={() => open && (picked ? turn.move("pass") : turn.pick(["pass"]))}
    >
      {hasLastWord ? actionWords.keep : actionWords.pass}
    </button>
  );
}

function HostMoves({ table, view, turn }: Props) {
  if (view.game.phase === "hand_over") {
    return (
      <Action main onClick={() => turn.once({ type: "deal", turn: turn.id })}>
        {actionWords.deal}
      </Action>
    );
  }
  const rematch = (how: { rotate?: true; lobby?: true; take_turns?: true }) => () =>
    turn.once({ type: "rematch", match: table.match, ...how });
  const arranges = isHost.value && !table.practice;
  const watchers = table.watchers.filter(({ away }) => !away).length;
  const botsSuffice = table.seats.filter((occupant) => occupant?.bot).length >= watchers;
  return (
    <>
      {arranges && <Action onClick={rematch({ lobby: true })}>{actionWords.lobby}</Action>}
      {arranges && inTeams(table) && <Action onClick={rematch({ rotate: true })}>{actionWords.rotate}</Action>}
      {arranges && watchers > 0 && (
        <Action onClick={rematch({ take_turns: true })}>
          {botsSuffice ? actionWords.seatWatchers : actionWords.takeTurns}
        </Action>
      )}
      <Action main onClick={rematch({})}>
        {actionWords.rematch}
      </Action>
    </>
  );
}

function RoundOver({ code, at }: { code: string | null; at: string }) {
  const mine = myRoundTable.value;
  const night = club.value?.night;
  const mayGoOn = night?.status === "between" && runsNight.value;
  if (!code) return null;
  if (mine && mine !== at)
    return (
      <Action main onClick={() => navigate(`t/${mine}`)}>
        {actionWords.toMyTable}
      </Action>
    );
  return (
    <>
      <Action main={!mayGoOn} onClick={() => navigate(`c/${code}`)}>
        {actionWords.standings}
      </Action>
      {mayGoOn && (
        <Action main onClick={() => act({ type: "next_round", round: night.round })}>
          {actionWords.nextRound}
        </Action>
      )}
    </>
  );
}

interface ActionProps {
  main?: boolean;
  /** Dims the button. Unlike `disabled`, it lets the button keep the focus between turns. */
  off?: boolean;
  /** What a tap says while it is dimmed. */
  whyOff?: string;
  hinted?: boolean;
  onClick: () => unknown;
  children: ComponentChildren;
}

export function Action({ main, off, whyOff, hinted, onClick, children }: ActionProps) {
  return (
    <button
      type="button"
      class={main ? "button button-primary" : "button button-plain"}
      data-hinted={hinted}
      aria-disabled={off}
      onClick={() => (off ? whyOff && notify(whyOff) : onClick())}
    >
      {children}
    </button>
  );
}
