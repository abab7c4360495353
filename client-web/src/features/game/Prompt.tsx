import { mayPlay } from "../../shared/cards";
import type { Company } from "../../shared/model/company";
import type { TableMessage, TrickView, ViewMessage } from "../../shared/protocol.gen";
import { feltWords, promptWords, scoreWords } from "../../shared/wording/game";
import { isHost } from "../../state/connection";
import { dealtCompany } from "../../state/line-ups";
import { hasLastWord, instruction, jokerWarning, reminder } from "./sentences";
import type { Turn } from "./useTurn";

interface Props {
  company: Company;
  table: TableMessage;
  view: ViewMessage;
  turn: Turn;
  /** The trick that has just been won, while it is still on show. */
  finished: TrickView | undefined;
  /** The joker is being led, and waits for its suit. */
  leadsJoker: boolean;
}

/** The line above the hand: what to do now, and anything to bear in mind. */
export function Prompt(props: Props) {
  const { table, view, turn, finished } = props;
  const { game, you } = view;
  const warning = jokerWarning(table, view, turn.picked);
  const lastRow = game.phase === "bidding" && table.scorecard.find((row) => row.hand === game.hand - 1);
  return (
    <p class="prompt" data-mine={turn.legal.length > 0 && !finished} data-hint={Boolean(turn.hint)}>
      {(turn.hint || !warning) && <b>{headline(props)} </b>}
      {!turn.hint && (
        <span data-warning={Boolean(warning)}>
          {warning && you?.legal.includes("discard") && `${promptWords.pick(table.rules.kitty)} `}
          {warning ??
            reminder(props.company, table, view) ??
            (lastRow && scoreWords.last(dealtCompany(table, lastRow.hand), lastRow, table.rules))}
        </span>
      )}
    </p>
  );
}

function headline({ company, table, view, turn, finished, leadsJoker }: Props): string {
  const [lifted = ""] = turn.picked;
  const mineToDeal =
    view.game.to_move === null &&
    isHost.value &&
    (table.status === "finished" ? !table.club?.round : !table.settings.auto_deal);
  if (turn.hint) return promptWords.hint(turn.hint.move, turn.hint.reason);
  if (finished) return feltWords.takes(company, finished.winner);
  if (turn.moving || mineToDeal) return "";
  if (leadsJoker) return promptWords.jokerLead;
  if (lifted === "pass" && turn.legal.includes("pass"))
    return hasLastWord(view) ? promptWords.tapAgainToKeep : promptWords.tapAgainToPass;
  return mayPlay(turn.legal, lifted) ? promptWords.tapAgain(lifted) : instruction(company, table, view);
}
