// Keeps a socket subscribed to the page's rooms, and sends the queue once it is.

import { batch, computed, signal } from "@preact/signals";
import { roomInAddress } from "../../shared/browser/route";
import type { ErrorMessage, OkReply, Reply, ReplyTo, Request } from "../../shared/protocol.gen";
import { notify } from "../../shared/ui/notices";
import { linkWords } from "../../shared/wording/link";
import { doWithoutCookie } from "./device";
import { abandon, enqueue, pending, Refusal, refusalOf, retryOrGiveUp } from "./queue";
import { forgetWait, reduce } from "./reducer";
import { Socket } from "./socket";
import { type Departure, isKnocking, otherBuild, person, table, unanswered } from "./state";
import { type RoomKind, rooms, type Subscription } from "./subscription";

const RESEND_MS = 1000;
const LOCKED_OUT: Partial<Record<ErrorMessage["code"], Departure>> = {
  bad_token: "removed",
  bad_request: "removed",
  not_allowed: "removed",
  no_such_table: "expired",
  unreadable_table: "unreadable",
};

/** Requests that would do harm in a later match. Each is sent with the number of the match that it was meant for. */
const IN_MATCH: readonly Request["type"][] = [
  "sit",
  "stand",
  "swap",
  "fill_bots",
  "add_bot",
  "remove_bot",
  "ask_seat",
  "cover",
  "configure",
  "start",
  "concede",
  "ask_end",
  "answer_end",
];
const ENTRIES: readonly Request["type"][] = ["create", "join", "create_club", "join_club"];
/** After one of these, the device may be someone else. */
const CHANGES_PERSON: readonly Request["type"][] = ["redeem", "recover_club", "forget_me"];

const ALL = Object.values(rooms);
const trouble = signal<"reconnecting" | "waiting" | null>(null);
/** A node turned us away, and the hint would lead straight back to it. */
let withoutHint = false;

const innermostRoom = () => [rooms.table, rooms.club].find(({ code }) => code.value);
const isAtARoom = () => isKnocking.value || innermostRoom() !== undefined;
const nextToSubscribe = () => ALL.find(({ code, stage }) => code.peek() && stage !== "in");
const endsOwnPlace = (request: Request) =>
  request.type === "leave" || request.type === "delete_club" || (request.type === "remove_member" && !request.member);
const isReady = () => socket.isOpen && !nextToSubscribe();

/** What to tell someone who is waiting on the server. `waiting`: the socket is up, but the store is not. */
export const link = computed(
  () => ((isAtARoom() || unanswered.value > 0 || person.value === undefined) && trouble.value) || "fine",
);

const socket = new Socket({
  wanted: isWanted,
  hint: () => (withoutHint ? null : (tableToEnter() ?? rooms.table.code.peek() ?? tableInAddress())),
  opened() {
    for (const room of ALL) room.stage = "out";
    forgetWait();
    advance();
  },
  lost(how) {
    if (how === "personChanged") return forgetPerson();
    if (how === "turnedAway") withoutHint = true;
    else if (rooms.table.stage === "in") withoutHint = false;
    rooms.table.stage = "out";
    for (const waiting of pending()) {
      if (how === "oversize" && waiting.sent) waiting.settle(new Refusal("bad_request", linkWords.tooLarge));
      else retryOrGiveUp(waiting);
    }
    trouble.value = isWanted() ? "reconnecting" : null;
  },
  metOtherBuild(build) {
    otherBuild.value = build;
  },
  received(reply) {
    batch(() => receive(reply));
    followHint();
  },
});

/** A person keeps a socket on any page that is in sight, to hear of whoever asks to be let in. */
function isWanted(): boolean {
  const listens = person.peek() === undefined || (person.peek() !== null && document.visibilityState === "visible");
  return listens || pending().length > 0 || isAtARoom();
}

/** Finds out who this device is. */
export function connect(willAdopt = false): void {
  socket.willAdopt = willAdopt;
  socket.open();
}

/** Sends when it can, and again if the outcome is unknown. */
export function request<R extends Request>(message: R): Promise<ReplyTo<R>> {
  const match = IN_MATCH.includes(message.type) ? table.peek()?.match : undefined;
  return send(match === undefined ? message : Object.assign({ match }, message), false);
}

export const requestQuietly = <R extends Request>(message: R) => send(message, true);

function send<R extends Request>(message: R, quiet: boolean): Promise<ReplyTo<R>> {
  const answer = enqueue(message, quiet, innermostRoom());
  socket.open();
  flush();
  // The server's schema says which reply answers which request.
  return answer as Promise<ReplyTo<R>>;
}

/** The code of the table or club that the page is in, or on its way into, as a member or else as a screen. */
export function entered(kind: RoomKind, screen = false): string | null {
  const code = rooms[kind].code.value;
  return rooms[kind].screen === screen ? code : null;
}

export const departureFrom = (kind: RoomKind, code: string) => rooms[kind].departures.value[code];

/** Opens a table or a club where this person has a place, or as a screen. A club stays open beside any table. */
export function enter(kind: RoomKind, code: string, screen = false): void {
  const room = rooms[kind];
  if (room.code.peek() === code && room.screen === screen) return;
  exit(kind);
  room.follow(code, screen);
  if (kind === "table" && !withoutHint && socket.hint !== code) changeSocket();
  else advance();
  openOnceSettled();
}

/** Closes the table or club on this page. The place is kept, and shows as away. */
export function exit(kind: RoomKind): void {
  if (!rooms[kind].code.peek()) return;
  drop(rooms[kind]);
  changeSocket();
}

/** Abandons every request to enter a table or club, so that none opens after the page that asked has closed. */
export function withdrawEntries(): void {
  const entries = pending().filter(({ request }) => ENTRIES.includes(request.type));
  abandon(entries);
  // That socket may be at the table by now.
  if (entries.some(({ sent }) => sent)) changeSocket();
}

function drop(room: Subscription, why?: Departure): void {
  if (room === rooms.table) withoutHint = false;
  batch(() => {
    room.noteDeparture(why);
    abandon(pending().filter((waiting) => waiting.room === room));
    room.follow(null);
  });
}

/** Takes all that the last person saw or asked for off the page. The next may have a place in the same rooms. */
function forgetPerson(): void {
  batch(() => {
    abandon(pending());
    for (const room of ALL) room.follow(room.code.peek(), room.screen);
  });
}

/** Replaces the socket, which is the only way to leave a room and keep the place. */
function changeSocket(): void {
  if (socket.isOpen) {
    socket.close();
    for (const waiting of pending()) retryOrGiveUp(waiting);
  }
  openOnceSettled();
}

/** Opens a socket once a change of page is over, so that one serves all that the new page wants. */
function openOnceSettled(): void {
  setTimeout(() => isWanted() && socket.open());
}

/** Subscribes to the next room or, with none left, sends the queue. */
function advance(): void {
  if (!socket.isOpen) return;
  const room = nextToSubscribe();
  if (!room) {
    trouble.value = null;
    flush();
  } else if (room.stage === "out") {
    room.stage = "asking";
    socket.send({ ...room.request(room.code.peek() ?? "", room.screen), id: room.id });
  }
}

function flush(): void {
  followHint();
  if (!isReady()) return;
  for (const waiting of pending()) {
    if (!waiting.sent) socket.send({ ...waiting.request, id: waiting.id });
    waiting.sent = true;
  }
}

function tableInAddress(): string | null {
  const room = roomInAddress();
  return room && !room.isClub ? room.code : null;
}

function tableToEnter(): string | undefined {
  for (const { request } of pending()) if (request.type === "join") return request.code;
}

/** Swaps a socket that does not name its shared table for one that does. The screen keeps what it has meanwhile. */
function followHint(): void {
  if (!isReady() || withoutHint) return;
  // By the snapshot, so that a new table is drawn before its socket closes.
  const shown = table.peek();
  const code = tableToEnter() ?? (shown?.practice ? undefined : shown?.code);
  // An answer that is on its way would be lost, so this waits for it.
  if (!code || code === socket.hint || pending().some(({ sent }) => sent)) return;
  socket.close();
  socket.open();
}

function receive(reply: Reply): void {
  if (reply.type === "removed") {
    const room = ALL.find(({ code }) => code.peek() === reply.code);
    if (!room) return;
    // This can overtake the answer to the request that caused it, which has then succeeded.
    const asked = pending().find((each) => each.sent && each.room === room && endsOwnPlace(each.request));
    asked?.settle({ type: "ok", id: asked.id });
    drop(room, reply.reason);
  } else if (reply.type === "ok" || reply.type === "error") {
    const room = ALL.find(({ id }) => id === reply.id);
    if (!room) answered(reply);
    else if (reply.type === "ok") subscribed(room, reply);
    else turnedDown(room, reply);
  } else reduce(reply);
}

function subscribed(room: Subscription, reply: OkReply): void {
  if ("known" in reply && !reply.known) {
    if (person.peek()) forgetPerson();
    person.value = null;
  }
  room.stage = "in";
  room.member.value = "member" in reply ? reply.member : null;
  advance();
}

function turnedDown(room: Subscription, { code, message }: ErrorMessage): void {
  room.stage = "out";
  // A newer server may not read this page's request. The place is kept for the page that the reload brings.
  const isMisread = code === "bad_request" && otherBuild.peek() !== null;
  if (room !== rooms.person && LOCKED_OUT[code] && !isMisread) drop(room, LOCKED_OUT[code]);
  else if (code !== "bad_token") {
    if (code === "unreadable_table") notify(message);
    trouble.value = "waiting";
    for (const waiting of pending()) retryOrGiveUp(waiting);
    return void setTimeout(advance, RESEND_MS);
  } else if (socket.hasFreshCookie) doWithoutCookie();
  else {
    // The cookie has been cleared since the page loaded.
    socket.needsCookie = true;
    changeSocket();
  }
  advance();
}

function answered(reply: OkReply | ErrorMessage): void {
  const waiting = pending().find(({ id }) => id === reply.id);
  if (!waiting) return;
  if (reply.type === "error" && reply.code === "unavailable") {
    retryOrGiveUp(waiting);
    // With nothing left to resend, no answer would ever take the banner down.
    trouble.value = unanswered.peek() > 0 ? "waiting" : null;
    return void setTimeout(flush, RESEND_MS);
  }
  trouble.value = null;
  waiting.settle(reply.type === "ok" ? reply : refusalOf(reply));
  if (reply.type === "error") return;
  const { type } = waiting.request;
  if (CHANGES_PERSON.includes(type)) {
    forgetPerson();
    changeSocket();
  } else if ("member" in reply) {
    const room = "code" in reply ? rooms.table : rooms.club;
    room.follow("code" in reply ? reply.code : reply.club);
    subscribed(room, reply);
  }
  // The page may close the socket before `removed` arrives.
  else if (type === "leave") drop(rooms.table, "removed");
}
