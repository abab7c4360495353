// Colyseus, with one room type that uses its state views and one that writes its own messages.

import { Room, Server } from "@colyseus/core";
import { ArraySchema, StateView, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { newGame, play, SEATS, viewOf } from "./tricks.js";

class TrickRoom extends Room {
  maxClients = 4;
  game = newGame();

  onCreate() {
    // Each move is sent at once. The default would hold it for up to 50 ms.
    this.patchRate = null;
    this.onMessage("play", (client, card) => {
      if (play(this.game, client.userData.seat, card)) this.show(client.userData.seat, card);
    });
  }

  onJoin(client) {
    client.userData = { seat: this.clients.length - 1 };
  }
}

class Messages extends TrickRoom {
  onCreate() {
    super.onCreate();
    this.onMessage("start", () => this.show());
  }

  show() {
    for (const client of this.clients) client.send("view", viewOf(this.game, client.userData.seat));
  }
}

const Player = schema({ count: "uint8", taken: "uint8", cards: { type: ["string"], view: true } }, "Player");
const State = schema(
  { players: [Player], trick: ["string"], lastTrick: ["string"], toMove: "uint8", scores: ["int32"] },
  "State",
);

class Views extends TrickRoom {
  state = new State();

  onCreate() {
    super.onCreate();
    this.state.players.push(...SEATS.map(() => new Player({ cards: new ArraySchema() })));
    this.state.scores.push(0, 0);
    this.onMessage("start", () => this.show());
  }

  onJoin(client) {
    super.onJoin(client);
    client.view = new StateView();
    client.view.add(this.state.players[client.userData.seat]);
  }

  /** Only what has changed is touched, so that the patch is as small as it can be. */
  show(mover, card) {
    const { state, game } = this;
    if (card) {
      const { cards } = state.players[mover];
      cards.splice(cards.indexOf(card), 1);
      if (game.trick.length) state.trick.push(card);
      else {
        state.trick.clear();
        state.lastTrick.clear();
        state.lastTrick.push(...game.lastTrick);
      }
    }
    state.players.forEach((player, seat) => {
      if (!player.cards.length) player.cards.push(...game.hands[seat]);
      player.count = game.hands[seat].length;
      player.taken = game.taken[seat];
      if (state.scores[seat % 2] !== game.scores[seat % 2]) state.scores[seat % 2] = game.scores[seat % 2];
    });
    state.toMove = game.toMove;
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("messages", Messages);
server.define("views", Views);
await server.listen(Number(process.argv[2]), "127.0.0.1");
