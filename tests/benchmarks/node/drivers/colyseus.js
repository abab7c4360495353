import { Client } from "@colyseus/sdk";
import { playable } from "../peers/tricks.js";

async function table(port, type, seen, listen) {
  const client = new Client(`ws://127.0.0.1:${port}`);
  const rooms = [await client.create(type)];
  while (rooms.length < 4) rooms.push(await client.joinById(rooms[0].roomId));
  rooms.forEach((room, seat) => {
    listen(room, seat, ({ toMove, cards, trick }) => {
      seen(toMove === seat && (() => room.send("play", playable([...cards], trick)[0])));
    });
  });
  return { start: () => rooms[0].send("start") };
}

export const colyseusMessages = ([port], seen) =>
  table(port, "messages", seen, (room, _, show) => room.onMessage("view", show));

export const colyseusViews = ([port], seen) =>
  table(port, "views", seen, (room, seat, show) =>
    room.onStateChange(({ toMove, trick, players }) => {
      if (toMove !== undefined) show({ toMove, trick, cards: players[seat].cards });
    }),
  );
