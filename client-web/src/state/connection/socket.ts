// The one websocket. It notices a silent death and comes back for as long as it is wanted.

import { urlOf } from "../../shared/browser/site";
import type { Reply, Request } from "../../shared/protocol.gen";
import { pageBuild } from "../server-facts";
import { renewCookie } from "./device";
import { forgetFailures, keepsFailing, noteFailure } from "./diagnosis";

const QUIET_BEFORE_PING_MS = 2500;
const PING_TIMEOUT_MS = 3500;
const CONNECT_TIMEOUT_MS = 6000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const PING_ID = "ping";
const TRY_AGAIN_LATER = 1013;

/**
 * `oversize`: a frame was too large. `turnedAway`: this node cannot serve us, but another may.
 * `personChanged`: the device was signed out, or its person was forgotten or has joined another.
 */
type Loss = "oversize" | "turnedAway" | "personChanged" | "dropped";

const LOSS_BY_CLOSE_CODE: Partial<Record<number, Loss>> = {
  1009: "oversize",
  [TRY_AGAIN_LATER]: "turnedAway",
  4001: "personChanged",
};

/** Sent first by a server whose build of the app is not the one that the address named. */
interface BuildMessage {
  type: "build";
  build: string;
}

interface Listener {
  wanted(): boolean;
  /** The table to name in the address, so that a proxy can send all of its players to one node. */
  hint(): string | null;
  opened(): void;
  lost(how: Loss): void;
  metOtherBuild(build: string): void;
  received(reply: Reply): void;
}

export class Socket {
  /** The table that its address last named. */
  hint: string | null = null;
  /** The cookie must be set or renewed before the next socket opens. */
  needsCookie = true;
  /** That was done for this socket, so if it brought no cookie, they are blocked. */
  hasFreshCookie = false;
  /** The browser is about to hand its places to whoever the cookie names. */
  willAdopt = false;
  private isRenewing = false;
  /** The server itself answered a plain request just before this socket was tried. */
  private wasServerUp = false;
  private ws: WebSocket | null = null;
  private timer: number | undefined;
  private failures = 0;

  constructor(private readonly listener: Listener) {
    // Safari lets a background tab's socket die with no close event.
    const wake = () => document.visibilityState === "visible" && this.check();
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", wake);
    addEventListener("online", wake);
    addEventListener("offline", wake);
  }

  get isOpen(): boolean {
    return this.ws?.readyState === WebSocket.OPEN;
  }

  open(): void {
    if (this.ws || this.isRenewing) return;
    if (this.needsCookie) return void this.renew();
    const url = urlOf("ws");
    url.protocol = url.protocol.replace("http", "ws");
    this.hint = this.listener.hint();
    if (this.hint) url.searchParams.set("table", this.hint);
    if (pageBuild) url.searchParams.set("build", pageBuild);
    this.ws = new WebSocket(url);
    this.ws.onopen = () => {
      this.heard();
      this.send({ type: "want_events" });
      this.listener.opened();
    };
    this.ws.onmessage = (event) => {
      this.heard();
      const reply: Reply | BuildMessage = JSON.parse(event.data);
      if (reply.type === "build") return this.listener.metOtherBuild(reply.build);
      // A node that turns us away sends an error first, and that is no sign of recovery.
      if (reply.type !== "error") this.recovered();
      if (!("id" in reply && reply.id === PING_ID)) this.listener.received(reply);
    };
    this.ws.onclose = (event) => this.lose(LOSS_BY_CLOSE_CODE[event.code], event.code === TRY_AGAIN_LATER);
    // A frozen node still accepts connections, so a proxy goes on choosing it.
    this.after(CONNECT_TIMEOUT_MS, () => this.lose(this.hint ? "turnedAway" : "dropped"));
  }

  send(request: Request): void {
    this.ws?.send(JSON.stringify(request));
  }

  close(): void {
    clearTimeout(this.timer);
    if (!this.ws) return;
    this.ws.onopen = this.ws.onmessage = this.ws.onclose = null;
    this.ws.close();
    this.ws = null;
    this.hasFreshCookie = false;
  }

  private async renew(): Promise<void> {
    this.isRenewing = true;
    const status = await renewCookie(this.willAdopt);
    this.hasFreshCookie = status > 0 && status < 500;
    this.wasServerUp = status === 200;
    this.needsCookie = !this.hasFreshCookie;
    this.isRenewing = false;
    if (this.needsCookie) this.lose();
    else this.open();
  }

  private recovered(): void {
    this.failures = 0;
    this.wasServerUp = false;
    forgetFailures();
  }

  private heard(): void {
    this.after(QUIET_BEFORE_PING_MS, () => this.check());
  }

  private check(): void {
    if (!this.listener.wanted()) {
      this.close();
      forgetFailures();
    } else if (!this.ws) this.open();
    // It is closing or closed, and the close event may never come.
    else if (this.ws.readyState > WebSocket.OPEN) this.lose();
    else if (this.isOpen) {
      this.send({ type: "ping", id: PING_ID });
      this.after(PING_TIMEOUT_MS, () => this.lose());
    }
  }

  private lose(how: Loss = "dropped", isFull = false): void {
    this.close();
    noteFailure(isFull ? "full" : this.wasServerUp ? "blocked" : "down");
    this.wasServerUp = false;
    // Asking for the cookie before each try shows whether it is only sockets that fail.
    if (keepsFailing() && !isFull) this.needsCookie = true;
    this.listener.lost(how);
    // Spread out, or every phone would come back to a restarted server in the same instant.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    this.after(wait * (0.5 + Math.random() / 2), () => this.check());
  }

  private after(milliseconds: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }
}
