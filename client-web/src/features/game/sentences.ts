import { isMisere, JOKER } from "../../shared/cards";
import type { Company } from "../../shared/model/company";
import { personOf } from "../../shared/model/members";
import type { TableMessage, ViewMessage } from "../../shared/protocol.gen";
import { nameOf, promptWords, who } from "../../shared/wording/game";
import { club, isHost } from "../../state/connection";
import { mayDeal } from "../people/idle";

/** It is this player's turn, and the highest bid is their own. */
export const hasLastWord = ({ game, you }: Pick<ViewMessage, "game" | "you">) =>
  game.to_move === you?.seat && game.auction.filter(([, said]) => said !== "pass").at(-1)?.[0] === you.seat;

/** What the table is waiting for, in a sentence. */
export function instruction(company: Company, table: TableMessage, { game, you }: ViewMessage): string {
  if (game.to_move === null) {
    if (game.winners && table.club?.round) return promptWords.night[club.value?.night?.status ?? "playing"];
    if (game.phase === "hand_over" && table.settings.auto_deal) return promptWords.autoDeal;
    const host = personOf(table, table.acting_host);
    if (mayDeal.value && !isHost.value) return promptWords.hostIsIdle(host?.name ?? "");
    return (game.phase === "hand_over" ? promptWords.hostDeals : promptWords.hostRestarts)(host?.name ?? "");
  }
  if (game.to_move !== you?.seat) {
    const { away, covered } = company.seats[game.to_move] ?? {};
    const name = nameOf(company, game.to_move);
    return away && !covered
      ? promptWords.away(name)
      : promptWords.waiting(who(company, game.place ?? game.to_move), game.phase);
  }
  if (game.phase === "bidding") return hasLastWord({ game, you }) ? promptWords.lastWord : promptWords.bid;
  if (game.phase === "discard") return promptWords.discard(table.rules.kitty);
  if (game.phase === "call") return promptWords.call;
  const source = game.rows.length === 0 ? "" : game.place === you.seat ? promptWords.fromHand : promptWords.fromRow;
  return game.led ? promptWords.play(game.led, source) : promptWords.lead(source);
}

/** Something about this player's position that is easily missed. */
export function reminder(company: Company, { rules }: TableMessage, { game, you }: ViewMessage): string | null {
  if (!you || game.to_move === null) return null;
  if (you.legal.includes("claim")) return promptWords.mayClaim;
  if (game.phase === "play" && !game.contract) return promptWords.passedHand;
  if (game.phase === "bidding" && rules.bidding === "inkle") return promptWords.inkle;
  if (game.sitting_out.includes(you.seat)) return promptWords.sittingOut;
  if (game.called && you.cards.includes(game.called)) return promptWords.secretPartner;
  if (game.exposed.length > 0 && game.contract?.seat === you.seat) return promptWords.shown;
  const { bid = "", seat = you.seat } = game.contract ?? {};
  if (!isMisere(bid)) return null;
  return seat === you.seat ? promptWords.takeNone : promptWords.againstMisere(nameOf(company, seat));
}

export function jokerWarning(table: TableMessage, { game, you }: ViewMessage, picked: string[]): string | null {
  if (!isMisere(game.contract?.bid ?? "") || !you?.cards.includes(JOKER)) return null;
  if (you.legal.some((move) => move.startsWith("joker "))) return promptWords.unnamedJoker;
  if (!you.legal.includes("discard") || picked.includes(JOKER)) return null;
  return table.rules.name_joker ? promptWords.keptNameableJoker : promptWords.keptJoker;
}
