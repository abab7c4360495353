// Turns what the rooms send into the page's state.

import type { Reply } from "../../shared/protocol.gen";
import { forgetSpoken } from "../../shared/ui/notices";
import { withCard } from "./played";
import { chat, club, clubMe, me, person, progress, table, view, waitBegan } from "./state";
import { rooms } from "./subscription";

/** The turn whose wait has been timed. */
let timedTurn: string | null = null;

/** For a new socket, since the server may have started a wait afresh while there was none. */
export function forgetWait(): void {
  timedTurn = null;
}

export function reduce(message: Reply): void {
  switch (message.type) {
    case "person":
      person.value = message;
      break;
    case "club":
      if (message.code === rooms.club.code.peek()) club.value = message;
      break;
    case "club_identity":
      clubMe.value = message.member;
      break;
    case "table":
      if (message.code !== rooms.table.code.peek()) break;
      table.value = message;
      if (message.status === "lobby") view.value = null;
      break;
    case "identity":
      me.value = message.member;
      break;
    case "view":
      if (message.you?.seat !== view.peek()?.you?.seat) forgetSpoken();
      view.value = message;
      if (message.turn !== timedTurn) timeWait(message.turn, 0);
      break;
    case "played": {
      // It may be from a table that the page has just left.
      const before = view.peek();
      if (before?.turn === message.after) reduce(withCard(before, message));
      break;
    }
    case "wait":
      timeWait(message.turn, message.seconds);
      break;
    case "chat":
      chat.value = [...message.lines];
      break;
    case "progress":
      progress.value = message;
      break;
  }
}

function timeWait(turn: string, seconds: number): void {
  timedTurn = turn;
  waitBegan.value = Date.now() - seconds * 1000;
}
