// The messages of boardgame.io's client, without the reducer that it would also run.

import { once } from "node:events";
import { io } from "socket.io-client";
import { playable, SEATS } from "../peers/tricks.js";

let tables = 0;

export async function boardgame([port], seen) {
  const match = `match-${tables++}`;
  const firstViews = [];
  for (const seat of SEATS) {
    const playerID = String(seat);
    const socket = io(`ws://127.0.0.1:${port}/tricks`, {
      transports: ["websocket"],
      forceNew: true,
      reconnection: false,
    });
    const onState = ({ G, _stateID }) => {
      const payload = G.toMove === seat && { type: "play", args: [playable(G.cards, G.trick)[0]], playerID };
      seen(payload && (() => socket.emit("update", { type: "MAKE_MOVE", payload }, _stateID, match, playerID)));
    };
    socket.on("update", (_, state) => onState(state));
    socket.emit("sync", match, playerID, undefined, 4);
    const [, { state }] = await once(socket, "sync");
    firstViews.push(() => onState(state));
  }
  return { start: () => firstViews.map((show) => show()) };
}
