// Just enough of a browser for state/connection: fake sockets, timers and storage. The test plays the server.
import { afterEach, vi } from "vitest";

type Frame = { type: string; id?: string | number } & Record<string, unknown>;

export class FakeSocket {
  static readonly OPEN = 1;
  static readonly CLOSED = 3;

  readyState = 0;
  onopen: (() => void) | null = null;
  onmessage: ((event: { data: string }) => void) | null = null;
  onclose: ((event: { code: number }) => void) | null = null;
  /** All that the app has sent on it. */
  readonly frames: Frame[] = [];
  readonly openedAt = Date.now();
  /** While true, it answers pings as a live server does. */
  alive = true;
  wantsEvents = false;

  constructor(readonly url: URL) {
    sockets.push(this);
  }

  send(text: string): void {
    if (this.readyState !== FakeSocket.OPEN) throw new Error(`Sent on a socket that is not open: ${text}`);
    const frame: Frame = JSON.parse(text);
    if (frame.type === "want_events") this.wantsEvents = true;
    else this.frames.push(frame);
    if (frame.type === "ping" && this.alive) queueMicrotask(() => this.push({ type: "ok", id: frame.id }));
  }

  close(): void {
    this.readyState = FakeSocket.CLOSED;
  }

  get hint(): string | null {
    return this.url.searchParams.get("table");
  }

  get requests(): Frame[] {
    return this.frames.filter(({ type }) => type !== "ping" && type !== "hello");
  }

  get types(): string[] {
    return this.requests.map(({ type }) => type);
  }

  /** Opens it, and leaves the hello unanswered. */
  connect(): this {
    this.readyState = FakeSocket.OPEN;
    this.onopen?.();
    return this;
  }

  /** Opens it, and greets the device as this person's, or as a stranger. */
  accept(person?: object): this {
    this.connect();
    if (person) this.push({ type: "person", preferences: {}, places: [], ...person });
    return this.answer("hello", { known: Boolean(person) });
  }

  push(message: object): this {
    this.onmessage?.({ data: JSON.stringify(message) });
    return this;
  }

  /** Answers the latest request of this type. */
  answer(type: string, fields: object = {}): this {
    const asked = this.frames.filter((frame) => frame.type === type).at(-1);
    if (!asked) throw new Error(`No ${type} was sent, only: ${this.types}`);
    return this.push({ type: "ok", id: asked.id, ...fields });
  }

  refuse(type: string, code: string, fields: object = {}): this {
    return this.answer(type, { type: "error", code, message: `Refused: ${code}`, ...fields });
  }

  drop(code = 1006): void {
    this.close();
    this.onclose?.({ code });
  }
}

/** Every socket that the page has opened, oldest first. */
export const sockets: FakeSocket[] = [];

export function socket(): FakeSocket {
  const latest = sockets.at(-1);
  if (!latest) throw new Error("No socket was opened.");
  return latest;
}

export const wait = (milliseconds = 0) => vi.advanceTimersByTimeAsync(milliseconds);

/** Lets time pass until the app opens another socket. */
export async function nextSocket(): Promise<FakeSocket> {
  const before = sockets.length;
  for (let waited = 0; sockets.length === before; waited += 50) {
    if (waited > 20_000) throw new Error("No other socket was opened.");
    await wait(50);
  }
  return socket();
}

/** How a promise stands at any moment: "pending", "ok", or the code of its refusal. */
export function watch(promise: Promise<unknown>): { state: string } {
  const watched = { state: "pending" };
  promise.then(
    () => Object.assign(watched, { state: "ok" }),
    (refusal) => Object.assign(watched, { state: refusal.code }),
  );
  return watched;
}

interface Browser {
  base?: string;
  build?: string;
  /** The page's address, below the base. */
  path?: string;
  /** What localStorage holds, by name. */
  saved?: Record<string, unknown>;
  /** What the tab's history holds. */
  tab?: object;
}

/** Loads the app's state afresh, as a page does, and starts nothing. */
export async function loadPage({ base = "http://cards.test/", build = "", path = "", saved = {}, tab }: Browser = {}) {
  const storage = new Map(Object.entries(saved).map(([name, value]) => [`fivehundred.${name}`, JSON.stringify(value)]));
  const fetch = vi.fn(async (_url: URL, _options: RequestInit) => ({ status: 200, text: async () => "ok" }));
  const history = {
    state: tab ?? null,
    replaceState(state: object) {
      this.state = state;
    },
  };
  const window = new EventTarget();
  sockets.length = 0;
  vi.resetModules();
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  vi.stubGlobal("fetch", fetch);
  vi.stubGlobal("history", history);
  vi.stubGlobal("location", new URL(path, base));
  vi.stubGlobal("navigator", { userAgent: "Mozilla/5.0 (iPhone; like Mac OS X) Version/17.0 Safari/604.1" });
  vi.stubGlobal("localStorage", {
    removeItem: (key: string) => storage.delete(key),
    getItem: (key: string) => storage.get(key) ?? null,
    setItem: (key: string, text: string) => storage.set(key, text),
  });
  vi.stubGlobal(
    "document",
    Object.assign(new EventTarget(), {
      baseURI: base,
      visibilityState: "visible",
      querySelector: (selector: string) => (build && selector.includes('"build"') ? { content: build } : null),
    }),
  );
  return {
    ...(await import("../src/state/connection")),
    fetch,
    history,
    /** All of localStorage, as `saved` takes it. */
    saved: () =>
      Object.fromEntries([...storage].map(([key, text]) => [key.replace("fivehundred.", ""), JSON.parse(text)])),
    fire: (event: string) => window.dispatchEvent(new Event(event)),
  };
}

/** A stranger's page, once its first socket has come and gone. */
export async function openPage(browser?: Browser) {
  const page = await loadPage(browser);
  page.connect();
  await wait();
  socket().accept();
  await wait(3000);
  sockets.length = 0;
  return page;
}

export type Page = Awaited<ReturnType<typeof openPage>>;

afterEach(() => {
  vi.clearAllTimers();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});
