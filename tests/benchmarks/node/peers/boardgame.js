// boardgame.io, with its in-memory store, secret state through playerView, and undo off.

import { createRequire } from "node:module";
import { newGame, play, viewOf } from "./tricks.js";

const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

const game = {
  name: "tricks",
  setup: newGame,
  disableUndo: true,
  playerView: ({ G, playerID }) => viewOf(G, Number(playerID)),
  turn: { minMoves: 1, maxMoves: 1, order: { first: () => 0, next: ({ G }) => G.toMove } },
  moves: {
    play: {
      client: false,
      move: ({ G, playerID }, card) => (play(G, Number(playerID), card) ? undefined : INVALID_MOVE),
    },
  },
};

Server({ games: [game], origins: [Origins.LOCALHOST] }).run({
  port: { host: "127.0.0.1", port: Number(process.argv[2]) },
});
