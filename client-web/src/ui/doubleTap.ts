const GAP_MS = 350;
const REACH_PX = 30;

let last = { at: Number.NEGATIVE_INFINITY, x: 0, y: 0, second: false };

// Not every phone counts taps in a click's `detail`.
addEventListener(
  "touchend",
  ({ timeStamp: at, changedTouches }) => {
    const { clientX: x = 0, clientY: y = 0 } = changedTouches[0] ?? {};
    last = { at, x, y, second: at - last.at < GAP_MS && Math.hypot(x - last.x, y - last.y) < REACH_PX };
  },
  { capture: true, passive: true },
);

/** The second half of a double tap lands on whatever the first half brought under the finger. */
export const isSecondTap = (event: MouseEvent) =>
  event.detail > 1 || (last.second && event.timeStamp - last.at < GAP_MS);

/** A key that is held down would otherwise play card after card. */
export function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}
