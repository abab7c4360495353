// Real matches through the public protocol: auction, kitty, play, the next deal and the rematch.

import { Person } from "../person.js";

const OFF_TURN = Buffer.from('"legal":[]');
const NOBODY_TO_MOVE = Buffer.from('"to_move":null');
const ON_TURN = Buffer.from('"legal"');
const TABLES_AN_ADDRESS = 5;

let tables = 0;

function nextRequest({ turn, game, you }, passedHands) {
  if (game.phase === "match_over") return { type: "rematch" };
  if (game.phase === "hand_over") return { type: "deal", turn };
  let move = you.legal[0];
  if (game.phase === "discard") move = `discard ${you.cards.slice(10).join(" ")}`;
  if (game.phase === "bidding" && !game.auction.length && game.hand > passedHands) move = "bid 6S";
  return { type: "move", turn, move };
}

/** With several ports, the players take them in turn. */
export async function fivehundred(ports, seen, { passedHands = 0, manyAddresses = false, events = true }) {
  const household = Math.floor(tables++ / TABLES_AN_ADDRESS);
  const from = manyAddresses ? `127.0.${Math.floor(household / 200)}.${10 + (household % 200)}` : undefined;
  const people = [0, 1, 2, 3].map((seat) => new Person(ports[(tables + seat) % ports.length], from));
  const [host, ...guests] = people;
  for (const person of people) {
    // Only whoever must act parses the view, to keep the generator light.
    person.onView = (frame) => {
      const acts = frame.lastIndexOf(OFF_TURN) < 0 || (person === host && frame.includes(NOBODY_TO_MOVE));
      const request = acts && nextRequest(JSON.parse(frame), passedHands);
      seen(request && (() => person.send(request)), request.type === "move");
    };
    if (!events) continue;
    person.onPlayed = (frame) => {
      const played = frame.includes(ON_TURN) && JSON.parse(frame);
      seen(played && (() => person.send({ type: "move", turn: played.turn, move: played.legal[0] })));
    };
  }
  await host.enter({ type: "create", name: "Ann" });
  await host.resume();
  for (const guest of guests) await guest.enter({ type: "join", code: host.code, name: "Bo" });
  return { people, start: () => host.send({ type: "start" }) };
}

/** One person who answers at once, against three Experts who never pause. */
export async function againstExperts(port) {
  const person = new Person(port);
  person.onView = (frame) => {
    const view = JSON.parse(frame);
    if (view.you.legal.length || view.game.to_move === null) person.send(nextRequest(view, Infinity));
  };
  await person.enter({ type: "create", practice: true, level: "expert", settings: { pace: "instant" } });
}

/** As a program plays. */
export const wholeViews = (ports, seen, options) => fivehundred(ports, seen, { ...options, events: false });
