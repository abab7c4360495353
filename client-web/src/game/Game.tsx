import "./game.css";
import "./felt/felt.css";
import "./felt/trick.css";
import "./felt/players.css";
import "./hand/hand.css";
import "./prompt.css";
import "./choices/actions.css";
import "./choices/choices.css";
import "./scores/status.css";
import "./scores/look-ups.css";
import "./scores/scores.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { trumpsOf } from "../cards";
import type { Company } from "../company";
import { dealtCompany } from "../line-ups";
import type { TableMessage, ViewMessage } from "../protocol.gen";
import { ignoreHeldEnter } from "../ui/doubleTap";
import { useAlerts } from "./alerts/useAlerts";
import { Actions } from "./choices/Actions";
import { BidTable } from "./choices/BidTable";
import { CallTable } from "./choices/CallTable";
import { JokerSuits } from "./choices/JokerSuits";
import { Clock } from "./felt/Clock";
import { Discards } from "./felt/Discards";
import { Felt } from "./felt/Felt";
import { Seat } from "./felt/Seat";
import { Trick, type TrickShown } from "./felt/Trick";
import { useLinger } from "./felt/useLinger";
import { OwnHand } from "./hand/OwnHand";
import { Prompt } from "./Prompt";
import { type LookUp, LookUps } from "./scores/LookUps";
import { Result } from "./scores/Result";
import { Contract, Scores } from "./scores/StatusBar";
import { instruction, jokerWarning, reminder } from "./sentences";
import { useFocusOnTurn } from "./useFocusOnTurn";
import { useTurn } from "./useTurn";

interface Props {
  table: TableMessage;
  view: ViewMessage;
  /** Goes in the top corner. */
  toolbar: ComponentChildren;
  onReview: (hand: number) => void;
}

/** The whole playing screen. */
export function Game({ table, view, toolbar, onReview }: Props) {
  const { game, you } = view;
  const dealt = dealtCompany(table, game.hand);
  const company: Company = {
    seats: table.seats.map((occupant, seat) => ({
      ...(occupant ?? { name: "" }),
      newcomer: game.to_move === null && occupant?.name !== dealt.seats[seat]?.name,
    })),
    me: you?.seat ?? null,
  };
  // A seat can change hands with the very move that ends the hand.
  const movers = game.to_move === null ? dealt : company;
  const turn = useTurn(table, view);
  const linger = useLinger(table.match, game);
  const [lookUp, setLookUp] = useState<LookUp | null>(null);
  const [joker, setJoker] = useState<{ turn: string; verb: "play JK" | "joker" } | null>(null);
  const aside = jokerWarning(table, view, turn.picked) ?? reminder(view) ?? "";
  useAlerts(movers, table.match, view, `${instruction(company, table, view)} ${aside}`);

  const over = game.to_move === null && !linger.finished;
  const discarding = Boolean(you?.legal.includes("discard"));
  const clock = view.seconds_left !== null && <Clock view={view} />;
  const root = useFocusOnTurn(turn.legal.length > 0 || over, view.turn);

  const panel = over ? (
    <Result key={game.hand} company={dealt} game={game} table={table} />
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
        <Scores company={game.winners ? dealt : company} game={game} onOpen={() => setLookUp("scorecard")} />
        <Contract company={dealt} game={game} onOpen={() => setLookUp("auction")} />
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
            lingering={Boolean(linger.finished)}
            onAttend={linger.clear}
            onLeadJoker={() => setJoker({ turn: turn.id, verb: "play JK" })}
          />
        )}
      </div>
      <div class="game-me">
        <Seat company={company} game={game} seat={company.me ?? 0} clock={clock} />
        <Prompt company={movers} table={table} view={view} turn={turn} finished={linger.finished} />
      </div>
      <Actions
        table={table}
        view={view}
        turn={turn}
        over={over}
        onLastTrick={() => setLookUp("lastTrick")}
        onNameJoker={() => setJoker({ turn: turn.id, verb: "joker" })}
        onReview={() => onReview(game.hand)}
      />
      <LookUps
        company={company}
        table={table}
        view={view}
        open={lookUp}
        onClose={() => setLookUp(null)}
        onReview={onReview}
      />
      {joker?.turn === turn.id && <JokerSuits verb={joker.verb} turn={turn} onClose={() => setJoker(null)} />}
    </div>
  );
}

/** The trick so far, with the viewer's card already on it while the server has yet to answer. */
function trickInPlay({ game, you }: ViewMessage, moving: string | null): TrickShown {
  const [verb, card] = moving?.split(" ") ?? [];
  return { plays: you && verb === "play" && card ? [...game.trick, [you.seat, card]] : game.trick, led: game.led };
}
