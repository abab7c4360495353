import "./game.css";
import "./felt.css";
import "./players.css";
import "./hand.css";
import "./panels.css";
import "./scores.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isHost, table as tableNow, view as viewNow } from "../connection";
import type { TableMessage, ViewMessage } from "../protocol.gen";
import { feltWords, promptWords, scoreWords } from "../wording/game";
import { Actions } from "./Actions";
import { BidTable } from "./BidTable";
import { CallTable } from "./CallTable";
import { Clock } from "./Clock";
import type { Company } from "./company";
import { trumpsOf } from "./contract";
import { Discards } from "./Discards";
import { ignoreHeldEnter } from "./doubleTap";
import { Felt } from "./Felt";
import { JokerSuits } from "./JokerSuits";
import { type LookUp, LookUps } from "./LookUps";
import { mayPlay, OwnHand } from "./OwnHand";
import { instruction, jokerWarning, reminder } from "./prompt";
import { Result } from "./Result";
import { Seat } from "./Seat";
import { Contract, Scores } from "./StatusBar";
import { Trick, type TrickShown } from "./Trick";
import { useAlerts } from "./useAlerts";
import { useLinger } from "./useLinger";
import { useReview } from "./useReview";
import { useTurn } from "./useTurn";

/** The whole playing screen. `toolbar` goes in its top corner. */
export function Game({ toolbar }: { toolbar: ComponentChildren }) {
  const [table, view] = [tableNow.value, viewNow.value];
  return table && view && <Screen table={table} view={view} toolbar={toolbar} />;
}

function Screen({ table, view, toolbar }: { table: TableMessage; view: ViewMessage; toolbar: ComponentChildren }) {
  const { game, you } = view;
  const company: Company = { seats: table.seats.map((seat) => seat ?? { name: "" }), me: you?.seat ?? null };
  const turn = useTurn(table, view);
  const linger = useLinger(table.match, game);
  const review = useReview(company);
  const [lookUp, setLookUp] = useState<LookUp | null>(null);
  const [joker, setJoker] = useState<{ turn: string; verb: "play JK" | "joker" } | null>(null);
  const waitingFor = instruction(company, table, view);
  const warning = jokerWarning(table, view, turn.picked);
  useAlerts(company, table.match, view, `${waitingFor} ${warning ?? reminder(view) ?? ""}`, review.shown !== null);

  const over = game.to_move === null && !linger.finished;
  const myTurn = turn.legal.length > 0;
  const discarding = Boolean(you?.legal.includes("discard"));
  const clock = view.seconds_left !== null && <Clock view={view} />;
  const lastRow = game.phase === "bidding" && table.scorecard.find((row) => row.hand === game.hand - 1);
  const root = useFocusOnTurn(myTurn || over, view.turn);

  function prompt(): string {
    const [lifted = ""] = turn.picked;
    if (turn.hint) return promptWords.hint(turn.hint.move, turn.hint.reason);
    if (linger.finished) return feltWords.takes(company, linger.finished.winner);
    if (turn.moving || (over && isHost.value && !table.settings.auto_deal)) return "";
    return mayPlay(turn.legal, lifted) ? promptWords.tapAgain(lifted) : waitingFor;
  }

  const panel = over ? (
    <Result key={game.hand} company={company} game={game} table={table} />
  ) : game.phase === "bidding" ? (
    <BidTable key={game.hand} auction={game.auction} withMisere={table.rules.misere !== "off"} turn={turn} />
  ) : (
    turn.legal.includes("alone") && <CallTable turn={turn} />
  );

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only filters the keys of the buttons within
    <div
      ref={root}
      onKeyDown={ignoreHeldEnter}
      class="game"
      data-phase={game.phase}
      data-hand={game.hand}
      data-turn={view.turn}
      data-over={over}
    >
      <div class="game-top">
        <Scores company={company} game={game} onOpen={() => setLookUp("scorecard")} />
        <Contract company={company} game={game} onOpen={() => setLookUp("auction")} />
        <div class="game-toolbar">{toolbar}</div>
      </div>
      <div class="game-table">
        <Felt company={company} game={game} clock={clock} crowded={Boolean(panel) || discarding}>
          {panel ||
            (discarding ? (
              <Discards picked={turn.picked} count={table.rules.kitty} />
            ) : (
              <Trick
                key={game.tricks.length - (linger.finished ? 1 : 0)}
                company={company}
                trick={linger.finished ?? trickInPlay(view, turn.moving)}
                trumps={trumpsOf(game.contract?.bid)}
              />
            ))}
        </Felt>
        {you && !over && (
          <OwnHand
            game={game}
            you={you}
            kitty={table.rules.kitty}
            turn={turn}
            onAttend={linger.clear}
            onLeadJoker={() => setJoker({ turn: turn.id, verb: "play JK" })}
          />
        )}
      </div>
      <div class="game-me">
        <Seat company={company} game={game} seat={company.me ?? 0} clock={clock} />
        <p class="prompt" data-mine={myTurn && !linger.finished} data-hint={Boolean(turn.hint)}>
          {!(warning && !turn.hint) && <b>{prompt()} </b>}
          {!turn.hint && (
            <span data-warning={Boolean(warning)}>
              {warning && discarding && `${promptWords.pick(table.rules.kitty)} `}
              {warning ?? reminder(view) ?? (lastRow && scoreWords.last(company, lastRow))}
            </span>
          )}
        </p>
      </div>
      <Actions
        table={table}
        view={view}
        turn={turn}
        over={over}
        onLastTrick={() => setLookUp("lastTrick")}
        onNameJoker={() => setJoker({ turn: turn.id, verb: "joker" })}
        onReview={() => review.open(game.hand)}
      />
      <LookUps
        company={company}
        table={table}
        view={view}
        open={lookUp}
        onClose={() => setLookUp(null)}
        onReview={review.open}
      />
      {joker?.turn === turn.id && <JokerSuits verb={joker.verb} turn={turn} onClose={() => setJoker(null)} />}
      {review.shown}
    </div>
  );
}

/** The trick so far, with the viewer's card already on it while the server has yet to answer. */
function trickInPlay({ game, you }: ViewMessage, moving: string | null): TrickShown {
  const [verb, card] = moving?.split(" ") ?? [];
  return { plays: you && verb === "play" && card ? [...game.trick, [you.seat, card]] : game.trick, led: game.led };
}

/** When it is time to act and the focused control has gone, offers the keyboard the next one. */
function useFocusOnTurn(due: boolean, turn: string) {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!due || document.activeElement !== document.body) return;
    const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);
    const next = find('.choices [tabindex="0"]') ?? find('.hand [tabindex="0"]') ?? find(".moves .button-primary");
    next?.focus({ preventScroll: true });
  }, [due, turn]);
  return root;
}
