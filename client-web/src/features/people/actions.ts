// What this browser may ask for a seat or a person. The server decides; this only keeps refusals off the screen.

import { LEVELS } from "../../shared/model/levels";
import { keepsSide, type Someone } from "../../shared/model/members";
import type { Request, TableMessage } from "../../shared/protocol.gen";
import { peopleWords as words } from "../../shared/wording/people";
import { isHost, me, mySeat, view } from "../../state/connection";
import { missingLevel } from "../../state/server-facts";
import { wait } from "./idle";

type Action = [label: string, request: Request];

export function seatsMayChange(table: TableMessage): boolean {
  return table.status === "lobby" || (!table.practice && !table.club?.round && view.value?.game.to_move === null);
}

export function actionsFor(table: TableMessage, someone: Someone | null, seat: number | null): Action[] {
  if (table.daily) return [];
  const actions: Action[] = [];
  const offer = (allowed: boolean, label: string, request: Request) => allowed && actions.push([label, request]);
  const host = isHost.value;
  const member = someone?.member ?? null;
  const isMe = member === me.value;
  const mayAsk = !table.practice && !table.club?.round && (table.status === "lobby" || mySeat.value === null);

  if (seat !== null && !someone) {
    offer(keepsSide(table, me.value, seat), words.sit, { type: "sit", seat });
    const installed = LEVELS.filter((level) => level !== missingLevel);
    for (const level of installed) offer(host, words.addBot(level), { type: "add_bot", seat, level });
  } else if (seat !== null && member === null) {
    const promised = table.requests.some((asked) => asked.seat === seat && asked.approved);
    offer(mayAsk && !promised && keepsSide(table, me.value, seat), host ? words.takeBotSeat : words.askBotSeat, {
      type: "ask_seat",
      seat,
    });
    offer(host && table.status === "lobby", words.removeBot, { type: "remove_bot", seat });
  } else if (seat !== null && someone && "covered" in someone) {
    const idling = !someone.covered && wait.value === "idle" && view.value?.game.to_move === seat;
    const holdsUp = (someone.away || idling) && (host || mySeat.value !== null);
    const mayCover = table.status === "playing" && (isMe || holdsUp);
    const cover = isMe ? words.coverSelf : words.cover(someone.name);
    offer(mayCover, someone.covered ? words.uncover : cover, { type: "cover", seat, on: !someone.covered });
    const mayStand = (isMe || (host && member !== table.host)) && !table.practice && seatsMayChange(table);
    offer(mayStand, isMe ? words.stand : words.standOther, { type: "stand", member });
  } else if (member !== null && !isMe && host) {
    const open = [null, ...table.seats.filter((occupant) => occupant?.bot)].map((each) => table.seats.indexOf(each));
    const seat = open.find((each) => each >= 0 && keepsSide(table, member, each));
    if (seat !== undefined) offer(seatsMayChange(table), words.giveSeat, { type: "sit", seat, member });
    const promised = table.requests.some((asked) => asked.member === member && asked.approved);
    offer(promised, words.unpromise, { type: "answer", member, allow: false });
  }
  const mayHandOver = table.host === me.value && !isMe && !someone?.program;
  if (member !== null) offer(mayHandOver, words.makeHost, { type: "make_host", member });
  return actions;
}
