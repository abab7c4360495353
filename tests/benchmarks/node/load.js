// The load generator, the same for every server. It reads one command a line, and answers each with one line.

import { subscribe } from "node:diagnostics_channel";
import { createHistogram, monitorEventLoopDelay } from "node:perf_hooks";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { boardgame } from "./drivers/boardgame.js";
import { colyseusMessages, colyseusViews } from "./drivers/colyseus.js";
import { againstExperts, fivehundred } from "./drivers/fivehundred.js";
import { floor } from "./drivers/floor.js";

const DRIVERS = { fivehundred, floor, boardgame, colyseusMessages, colyseusViews };

const sockets = [];
subscribe("net.client.socket", ({ socket }) => sockets.push(socket));
const bytesRead = () => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0);

const tables = [];
const latency = createHistogram();
let interval = null; // Milliseconds between a table's moves: 0 for flat out, and null to stand still.

/** Makes its next move once all four seats have seen the last. */
class Table {
  views = 0;
  phase = Math.random();

  seen = (act, isMove = true) => {
    if (act) this.next = { act, isMove };
    if (++this.views % 4) return;
    if (this.sent) latency.record(Math.ceil((performance.now() - this.sent) * 1000));
    this.sent = null;
    this.schedule();
  };

  schedule() {
    this.resting = false;
    if (this.headStart-- > 0 || interval === 0) this.move();
    else if (interval === null) this.resting = true;
    else setTimeout(() => this.move(), interval - ((performance.now() + this.phase * interval + 2) % interval) + 2);
  }

  move() {
    this.sent = this.next.isMove && performance.now();
    this.next.act();
  }
}

async function untilAllRest() {
  while (!tables.every((table) => table.resting)) await sleep(50);
}

const commands = {
  async seat({ driver, port, count, ...options }) {
    const seatMore = async () => {
      while (tables.length < count) {
        const table = new Table();
        tables.push(table);
        // So that the tables are spread over a hand, as a club's would be.
        table.headStart = 5 * (options.passedHands ?? 0) + Math.floor(Math.random() * 46);
        table.driver = await DRIVERS[driver](port, table.seen, options);
      }
    };
    await Promise.all(Array.from({ length: 20 }, seatMore));
    for (const table of tables) table.driver.start();
    await untilAllRest();
  },

  async pace({ milliseconds }) {
    interval = milliseconds;
    if (interval === null) await untilAllRest();
    else for (const table of tables) if (table.resting) table.schedule();
  },

  async measure({ seconds }) {
    const lag = monitorEventLoopDelay({ resolution: 5 });
    const [bytes, began] = [bytesRead(), performance.now()];
    latency.reset();
    lag.enable();
    await sleep(seconds * 1000);
    lag.disable();
    return {
      moves: latency.count,
      rate: (latency.count * 1000) / (performance.now() - began),
      p50: latency.percentile(50) / 1000,
      p99: latency.percentile(99) / 1000,
      view_bytes: (bytesRead() - bytes) / latency.count / 4,
      generator_lag: Math.max(0, lag.percentile(99) / 1e6 - 5),
    };
  },

  experts: ({ port, count }) => Promise.all(Array.from({ length: count }, () => againstExperts(port))),

  reconnect: () => Promise.all(tables.map((table) => table.driver.reconnect())),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...options } = JSON.parse(line);
  const result = await commands[command](options);
  process.stdout.write(`${JSON.stringify(command === "measure" ? result : {})}\n`);
}
process.exit();
