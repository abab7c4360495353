import { Wire } from "../wire.js";

const MOVE = JSON.stringify({ type: "move", turn: "17-0123456789abcdef", move: "play H4", id: 1 });

let tables = 0;

export async function floor([port], seen) {
  const path = `/${tables++}`;
  let moves = 0;
  const move = () => wires[moves++ % 4].send(MOVE);
  const open = () =>
    new Promise((resolve, lost) => {
      const wire = new Wire({ port, path }, { opened: () => resolve(wire), received: () => seen(move), lost });
    });
  const wires = await Promise.all([0, 1, 2, 3].map(open));
  return { start: move };
}
