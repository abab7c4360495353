import { once } from "node:events";
import WebSocket from "ws";

const MOVE = JSON.stringify({ type: "move", turn: "17-0123456789abcdef", move: "play H4", id: 1 });

let tables = 0;

export async function floor(port, seen) {
  const url = `ws://127.0.0.1:${port}/${tables++}`;
  const sockets = [0, 1, 2, 3].map(() => new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true }));
  await Promise.all(sockets.map((socket) => once(socket, "open")));
  let moves = 0;
  const move = () => sockets[moves++ % 4].send(MOVE);
  for (const socket of sockets) socket.on("message", () => seen(move));
  return { start: move };
}
