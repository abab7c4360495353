// Real matches through the public protocol: auction, kitty, play, the next deal and the rematch.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const VIEW = Buffer.from('{"type":"view"');
const OFF_TURN = Buffer.from('"legal":[]');

/** Like the app, it gives up on an attempt that hangs, and tries again. */
async function open(port) {
  const options = { perMessageDeflate: false, skipUTF8Validation: true, handshakeTimeout: 6000 };
  while (true) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, options);
    try {
      await once(socket, "open");
      return socket;
    } catch {
      await sleep(250 + 500 * Math.random());
    }
  }
}

class Person {
  ids = 0;
  onView = () => {};

  async enter(port, request) {
    this.socket = await open(port);
    this.socket.on("error", () => {});
    this.socket.on("message", (frame) => this.receive(frame));
    Object.assign(this, await this.ask(request));
  }

  receive(frame) {
    if (VIEW.compare(frame, 0, VIEW.length) === 0) return this.onView(frame);
    if (frame.length > 300) return; // A table or chat snapshot.
    const { type, id, message, code, token } = JSON.parse(frame);
    if (type === "error") throw new Error(message);
    if (id === this.awaited?.id) this.awaited?.resolve({ code, token });
  }

  send(request) {
    this.socket.send(JSON.stringify({ ...request, id: ++this.ids }));
  }

  ask(request) {
    this.send(request);
    return new Promise((resolve) => {
      this.awaited = { id: this.ids, resolve };
    });
  }
}

function nextRequest({ turn, game, you }, passedHands) {
  if (game.phase === "match_over") return { type: "rematch" };
  if (game.phase === "hand_over") return { type: "deal", turn };
  let move = you.legal[0];
  if (game.phase === "discard") move = `discard ${you.cards.slice(10).join(" ")}`;
  if (game.phase === "bidding" && !game.auction.length && game.hand > passedHands) move = "bid 6S";
  return { type: "move", turn, move };
}

export async function fivehundred(port, seen, { passedHands = 0 }) {
  const people = [0, 1, 2, 3].map(() => new Person());
  const [host, ...guests] = people;
  for (const person of people) {
    // Only whoever must act parses the view, to keep the generator light.
    person.onView = (frame) => {
      const acts = !frame.includes(OFF_TURN, -20) || (person === host && frame.includes('"to_move":null'));
      const request = acts && nextRequest(JSON.parse(frame), passedHands);
      seen(request && (() => person.send(request)), request.type === "move");
    };
  }
  await host.enter(port, { type: "create", name: "Ann" });
  for (const guest of guests) await guest.enter(port, { type: "join", code: host.code, name: "Bo" });
  return {
    start: () => host.send({ type: "start" }),
    reconnect: () =>
      Promise.all(
        people.map(async (person) => {
          const seated = new Promise((resolve) => {
            person.onView = resolve;
          });
          await person.enter(port, { type: "resume", code: person.code, token: person.token });
          await seated;
        }),
      ),
  };
}

/** One person who answers at once, against three Experts who never pause. */
export async function againstExperts(port) {
  const person = new Person();
  person.onView = (frame) => {
    const view = JSON.parse(frame);
    if (view.you.legal.length || view.game.to_move === null) person.send(nextRequest(view, Infinity));
  };
  await person.enter(port, { type: "create", practice: true, level: "expert", settings: { pace: "instant" } });
}
