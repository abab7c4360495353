import { useEffect, useState } from "preact/hooks";
import type { GameView } from "../../protocol.gen";

/** The `sweep` animation in trick.css ends with this. */
const LINGER_MS = 1600;

/** The trick that has just finished, for long enough to read it, and a way to clear it sooner. */
export function useLinger(match: number, { hand, tricks }: GameView) {
  const now = { deal: `${match} ${hand}`, count: tricks.length };
  const [cleared, setCleared] = useState(now);
  const fresh = now.count > (cleared.deal === now.deal ? cleared.count : 0);
  const clear = () => setCleared(now);
  useEffect(() => {
    const timer = setTimeout(clear, fresh ? LINGER_MS : 0);
    return () => clearTimeout(timer);
  }, [now.deal, now.count]);
  return { finished: fresh ? tricks.at(-1) : undefined, clear };
}
