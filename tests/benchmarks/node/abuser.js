// One address that does its worst, for a set time, to a server that the benchmark has started on loopback.

import { setTimeout as sleep } from "node:timers/promises";
import { ABUSES } from "./abuses.js";
import { obey } from "./commands.js";
import { fivehundred } from "./drivers/fivehundred.js";
import { Person } from "./person.js";
import { Pest } from "./pest.js";

const SOCKETS = 100;
const WATCHERS = 30;
const GATHERING_MS = 2000;
const OUTCOMES = ["sent", "taken", "limited", "rejected", "cut"];

let orders;

await obey({
  /** Every hand is passed out, so that the match cannot end. */
  async makeLongTable({ port, hands }) {
    let [views, next, finish] = [0];
    const seen = (act) => {
      next = act || next;
      if (++views % 4) return;
      // The first view, and then four passes and a deal for each hand.
      if (views / 4 <= 5 * hands) next();
      else finish();
    };
    const { people, start } = await fivehundred([port], seen, { passedHands: Infinity });
    await new Promise((resolve) => {
      finish = resolve;
      start();
    });
    const { code } = people[0];
    for (let number = 0; number < WATCHERS; number++) {
      people.push(new Person(port));
      await people.at(-1).enter({ type: "join", code, name: `Watcher ${number}` });
    }
    return { code, tokens: people.map((person) => person.token) };
  },

  prepare(given) {
    orders = { ...given, sized: (count) => Math.max(1, Math.round(count * given.scale)) };
  },

  async abuse({ seconds }) {
    // The kinds share the address's sockets.
    const share = Math.floor(orders.sized(SOCKETS) / orders.kinds.filter((kind) => ABUSES[kind].entry).length) || 1;
    const parts = orders.kinds.map((kind) => {
      const { entry, begin } = ABUSES[kind];
      const tally = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0]));
      const open = (_, index) => new Pest(orders.port, tally, entry(orders, index));
      return { kind, begin, tally, pests: Array.from({ length: entry ? share : 0 }, open) };
    });
    // Or the first to arrive would keep the others out.
    const deadline = performance.now() + GATHERING_MS;
    const allReady = () => parts.every(({ pests }) => pests.every((pest) => pest.isReady));
    while (!allReady() && performance.now() < deadline) await sleep(20);
    const sentBefore = parts.map(({ tally }) => tally.sent);
    for (const { begin, pests, tally } of parts) begin(pests, orders, tally);
    await sleep(seconds * 1000);
    setTimeout(() => process.exit(), 1000);
    const total = (outcome) => parts.reduce((sum, { tally }) => sum + tally[outcome], 0);
    return {
      ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, total(outcome)])),
      idle: parts.filter(({ tally }, index) => tally.sent === sentBefore[index]).map(({ kind }) => kind),
    };
  },
});
