// Why going back cannot be offered, if it cannot. The server decides; this only dims what it would refuse.
import { sideOf } from "../../../shared/model/company";
import type { TableMessage, ViewMessage } from "../../../shared/protocol.gen";
import { whyNotWords as words } from "../../../shared/wording/game";

const hasSpoken = ({ game, you }: ViewMessage) => game.auction.some(([seat]) => seat === you?.seat);

export function whyNoUndo(table: TableMessage, view: ViewMessage): string | undefined {
  if (table.ended) return words.ended;
  if (view.game.hand <= table.reviewed_hands) return words.reviewed;
  return hasSpoken(view) ? undefined : words.noMove;
}

/** Whether an opponent would be asked: a person who is there, and playing for themselves. */
export const facesPerson = (table: TableMessage, seat: number) =>
  table.seats.some(
    (who, other) =>
      who?.member && !(who.program || who.away || who.covered) && sideOf(table, other) !== sideOf(table, seat),
  );

export function whyNoTakeBack(table: TableMessage, view: ViewMessage): string | undefined {
  if (table.undo) return words.asked;
  if (view.game.to_move === null) return words.handOver;
  if (table.time_called) return words.timeCalled;
  if (table.club?.round && !facesPerson(table, view.you?.seat ?? 0)) return words.nobodyToAsk;
  return hasSpoken(view) ? shownSinceLastMove(view) : words.noMove;
}

/** What has been turned up since this seat last moved: a covered card, an open hand or the kitty. */
function shownSinceLastMove({ game, you }: ViewMessage): string | undefined {
  if (game.phase === "bidding") return;
  const isMine = ([place]: [number, string]) => place % game.counts.length === you?.seat;
  if (game.trick.some(isMine)) return;
  // A finished trick may have turned a card up.
  if (game.rows.length > 0 && game.tricks.length > 0) return words.turnedUp;
  const isOpen = game.exposed.length > 0;
  if (game.tricks.slice(isOpen ? 1 : 0).some(({ plays }) => plays.some(isMine))) return;
  if (isOpen) return words.openHand;
  return game.contract && !you?.discards.length ? words.kitty : undefined;
}
