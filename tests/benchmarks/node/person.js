// One player's socket. It pings, gives up and comes back on the timings of the app's state/connection.

import { Wire } from "./wire.js";

const QUIET_BEFORE_PING_MS = 2500;
const PING_TIMEOUT_MS = 3500;
const CONNECT_TIMEOUT_MS = 6000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const RESEND_MS = 1000;
const SWEEP_MS = 25;

const VIEW = Buffer.from('{"type":"view"');
const PLAYED = Buffer.from('{"type":"played"');
const LONGEST_ANSWER = 400;

const everyone = [];
/** Why anyone was refused or cut off in play. */
export const failures = [];

// One sweep and one coarse clock stand in for a timer that every message would reset.
let now = performance.now();
setInterval(() => {
  now = performance.now();
  for (const person of everyone) if (person.due <= now) person.check();
}, SWEEP_MS).unref();

let restarting = false;
let serverIsDown = false;

export function expectRestart() {
  restarting = serverIsDown = true;
  for (const person of everyone) person.isSeated = false;
}

export function serverIsBack() {
  serverIsDown = false;
}

export const unseated = () => everyone.reduce((count, person) => count + !person.isSeated, 0);

export class Person {
  wire = null;
  due = Infinity;
  pinged = false;
  retries = 0;
  ids = 0;
  isSeated = false;
  onView = () => {};
  /** If set, it asks for events. */
  onPlayed = null;

  constructor(port, from) {
    Object.assign(this, { port, from });
    everyone.push(this);
  }

  /** On a new socket, which carries the table's code if the request has one. */
  enter(request) {
    this.wire?.close();
    this.entry = request;
    this.open();
    return new Promise((resolve) => {
      this.entered = resolve;
    });
  }

  resume() {
    return this.enter({ type: "resume", code: this.code, token: this.token });
  }

  send(request) {
    this.wire?.send(JSON.stringify({ ...request, id: ++this.ids }));
  }

  open() {
    // Such an attempt is bound to fail, and real ones by the thousand would leave the generator behind.
    if (serverIsDown) return this.lost();
    const path = this.entry.code ? `/ws?table=${this.entry.code}` : "/ws";
    this.wire = new Wire({ port: this.port, path, from: this.from }, this);
    this.due = now + CONNECT_TIMEOUT_MS;
  }

  opened() {
    this.heard();
    if (this.onPlayed) this.wire.send('{"type":"want_events"}');
    this.greet();
  }

  greet() {
    if (this.wire?.isOpen) this.wire.send(JSON.stringify({ ...this.entry, id: "entry" }));
  }

  heard() {
    this.due = now + QUIET_BEFORE_PING_MS;
    this.pinged = false;
  }

  received(frame) {
    this.retries = 0;
    this.heard();
    if (frame.length > VIEW.length && VIEW.compare(frame, 0, VIEW.length) === 0) {
      this.isSeated = true;
      if (!restarting) this.onView(frame);
    } else if (frame.length > PLAYED.length && PLAYED.compare(frame, 0, PLAYED.length) === 0) {
      if (!restarting) this.onPlayed(frame);
    } else if (frame.length <= LONGEST_ANSWER) this.answered(JSON.parse(frame));
  }

  answered({ type, id, message, code, token }) {
    if (id === "entry" && type === "ok") {
      Object.assign(this, { code, token, entry: { type: "resume", code, token } });
      this.entered();
    } else if (type === "error") {
      if (!restarting) this.fail(message);
      else if (id === "entry") setTimeout(() => this.greet(), RESEND_MS);
    }
  }

  check() {
    if (!this.wire) this.open();
    else if (this.wire.isOpen && !this.pinged) {
      this.wire.send('{"type":"ping","id":"ping"}');
      this.pinged = true;
      // In play it waits however long the answer takes, since that wait is what is being measured.
      this.due = restarting ? now + PING_TIMEOUT_MS : Infinity;
    } else this.wire.lose();
  }

  lost() {
    if (this.isSeated && !restarting) return this.fail("The socket closed.");
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.retries++, LONGEST_RETRY_MS);
    Object.assign(this, { wire: null, isSeated: false, due: now + wait * (0.5 + Math.random() / 2) });
  }

  fail(reason) {
    if (!this.isSeated) throw new Error(reason);
    if (!failures.includes(reason)) console.error(`A player has stopped: ${reason}`);
    failures.push(reason);
    this.due = Infinity;
  }
}
