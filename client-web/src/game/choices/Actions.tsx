import type { ComponentChildren } from "preact";
import { BidLabel, CardLabel, isMisere } from "../../cards";
import { inTeams } from "../../company";
import { isHost } from "../../connection";
import { announce } from "../../notices";
import type { TableMessage, ViewMessage } from "../../protocol.gen";
import { isSecondTap } from "../../ui/doubleTap";
import { Icon, type IconName } from "../../ui/Icon";
import { bidName } from "../../wording/cards";
import { actionWords, feltWords, spokenWords } from "../../wording/game";
import type { Turn } from "../useTurn";

interface Props {
  table: TableMessage;
  view: ViewMessage;
  turn: Turn;
  /** The result is on show. */
  over: boolean;
  onLastTrick: () => void;
  onNameJoker: () => void;
  onReview: () => void;
}

/** The row under the thumb: look-ups on the left, and the moves that are not cards on the right. */
export function Actions(props: Props) {
  const { table, view, turn, over } = props;
  const { game, you } = view;
  const mayUndo = hasMoved(view) && !table.ended;
  async function undo(): Promise<void> {
    if (await turn.once({ type: "undo", turn: turn.id })) announce(spokenWords.undone);
  }
  return (
    <div class="actions">
      <div class="tools">
        {table.practice && you && <Tool icon="undo" label={actionWords.undo} off={!mayUndo} onClick={undo} />}
        {table.practice && you && !over && (
          <Tool icon="hint" label={actionWords.hint} off={turn.legal.length === 0} onClick={turn.askHint} />
        )}
        {game.contract && (game.phase === "play" || game.tricks.length > 0) && (
          <Tool icon="lastTrick" label={feltWords.lastTrick} off={!game.tricks.length} onClick={props.onLastTrick} />
        )}
        {over && game.result && <Tool icon="review" label={actionWords.review} onClick={props.onReview} />}
      </div>
      <div class="moves" key={game.phase}>
        {over ? isHost.value && <HostMoves {...props} /> : <Moves {...props} />}
      </div>
    </div>
  );
}

const hasMoved = ({ game, you }: ViewMessage) => game.auction.some(([seat]) => seat === you?.seat);

function Moves({ table, view, turn, onNameJoker }: Props) {
  const { legal, picked, hint } = turn;
  const [choice] = picked;
  const plain = (move: string, label: string, main = false) => (
    <Action main={main} off={!legal.includes(move)} hinted={hint?.move === move} onClick={() => turn.move(move)}>
      {label}
    </Action>
  );
  const confirm = (verb: string, label: ComponentChildren) => (
    <Action main off={!legal.includes(`${verb} ${choice}`)} onClick={() => turn.move(`${verb} ${choice}`)}>
      {label}
    </Action>
  );

  if (view.game.phase === "bidding" && view.you) {
    return (
      <>
        {plain("pass", actionWords.pass)}
        {confirm(
          "bid",
          <>
            {actionWords.bid}{" "}
            {choice &&
              (isMisere(choice) ? <span class="visually-hidden">{bidName(choice)}</span> : <BidLabel bid={choice} />)}
          </>,
        )}
      </>
    );
  }
  if (legal.includes("discard")) {
    const { kitty } = table.rules;
    return (
      <Action main off={picked.length !== kitty} onClick={() => turn.move(`discard ${picked.join(" ")}`)}>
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

function HostMoves({ table, view, turn }: Props) {
  if (view.game.phase === "hand_over") {
    return (
      <Action main onClick={() => turn.once({ type: "deal", turn: turn.id })}>
        {actionWords.deal}
      </Action>
    );
  }
  const rematch = (how: { rotate?: true; lobby?: true }) => () =>
    turn.once({ type: "rematch", match: table.match, ...how });
  return (
    <>
      {!table.practice && <Action onClick={rematch({ lobby: true })}>{actionWords.lobby}</Action>}
      {!table.practice && inTeams(table) && <Action onClick={rematch({ rotate: true })}>{actionWords.rotate}</Action>}
      <Action main onClick={rematch({})}>
        {actionWords.rematch}
      </Action>
    </>
  );
}

interface ActionProps {
  main?: boolean;
  /** Unlike `disabled`, this lets the button keep the focus between turns. */
  off?: boolean;
  hinted?: boolean;
  onClick: () => unknown;
  children: ComponentChildren;
}

function Action({ main, off, hinted, onClick, children }: ActionProps) {
  return (
    <button
      type="button"
      class={main ? "button button-primary" : "button button-plain"}
      data-hinted={hinted}
      aria-disabled={off}
      onClick={(event) => !off && !isSecondTap(event) && onClick()}
    >
      {children}
    </button>
  );
}

function Tool(props: { icon: IconName; label: string; off?: boolean; onClick: () => unknown }) {
  return (
    <button type="button" class="tool" aria-disabled={props.off} onClick={() => !props.off && props.onClick()}>
      <Icon name={props.icon} />
      {props.label}
    </button>
  );
}
