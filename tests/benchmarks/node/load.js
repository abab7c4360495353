// The load generator, the same for every server.

import { subscribe } from "node:diagnostics_channel";
import { createHistogram, monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { obey } from "./commands.js";
import { againstExperts } from "./drivers/fivehundred.js";
import { expectRestart, failures, serverIsBack, unseated } from "./person.js";

// Only the one in use is loaded: the peers' clients are slow to import.
const DRIVER_FILES = { colyseusMessages: "colyseus", colyseusViews: "colyseus", wholeViews: "fivehundred" };

const sockets = [];
subscribe("net.client.socket", ({ socket }) => sockets.push(socket));
const bytesRead = () => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0);

const tables = [];
const latency = createHistogram();
const lag = monitorEventLoopDelay({ resolution: 5 });
let began;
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
  while (!tables.every((table) => table.resting)) {
    if (failures.length) throw new Error(failures[0]);
    await sleep(50);
  }
}

/** Or a server that had stopped answering would look as good as its last answers. */
function recordLongWaits() {
  const usual = latency.count ? latency.percentile(50) : 0;
  for (const { sent } of tables) {
    const waited = sent ? Math.ceil((performance.now() - sent) * 1000) : 0;
    if (waited > usual) latency.record(waited);
  }
}

await obey({
  async seat({ driver, ports, count, mostHeadStart = 46, ...options }) {
    const { [driver]: seatTable } = await import(`./drivers/${DRIVER_FILES[driver] ?? driver}.js`);
    const seatMore = async () => {
      while (tables.length < count) {
        const table = new Table();
        tables.push(table);
        // So that the tables are spread over a hand, as a club's would be.
        table.headStart = 5 * (options.passedHands ?? 0) + Math.floor(Math.random() * mostHeadStart);
        table.driver = await seatTable(ports, table.seen, options);
      }
    };
    await Promise.all(Array.from({ length: 20 }, seatMore));
    for (const table of tables) table.driver.start();
    await untilAllRest();
  },

  pace({ milliseconds }) {
    interval = milliseconds;
    for (const table of tables) if (table.resting) table.schedule();
  },

  begin() {
    began = { bytes: bytesRead(), time: performance.now() };
    latency.reset();
    lag.reset();
    lag.enable();
  },

  end() {
    const moves = latency.count;
    lag.disable();
    recordLongWaits();
    return {
      moves,
      rate: (moves * 1000) / (performance.now() - began.time),
      p50: latency.percentile(50) / 1000,
      p99: latency.percentile(99) / 1000,
      worst: latency.max / 1000,
      failures: failures.length || null,
      view_bytes: (bytesRead() - began.bytes) / moves / 4,
      generator_lag: Math.max(0, lag.percentile(99) / 1e6 - 5),
    };
  },

  async experts({ port, count }) {
    await Promise.all(Array.from({ length: count }, () => againstExperts(port)));
  },

  async expectRestart() {
    interval = null;
    await untilAllRest();
    expectRestart();
  },

  async reseat({ seconds }) {
    const deadline = performance.now() + seconds * 1000;
    serverIsBack();
    while (unseated() && performance.now() < deadline) await sleep(25);
    return { unseated: unseated() || null };
  },
});
