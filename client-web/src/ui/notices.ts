import { signal } from "@preact/signals";

const SHORTEST_MS = 3500;
const MS_PER_CHARACTER = 60;
const SPOKEN_KEPT = 6;

let lastId = 0;
let timer: number | undefined;

export const notice = signal<{ id: number; text: string } | null>(null);
export const spoken = signal<{ id: number; text: string }[]>([]);

/** Shows a short message over everything, and has screen readers say it. */
export function notify(text: string): void {
  notice.value = { id: ++lastId, text };
  clearTimeout(timer);
  timer = setTimeout(
    () => {
      notice.value = null;
    },
    Math.max(SHORTEST_MS, text.length * MS_PER_CHARACTER),
  );
}

/** Has screen readers say this, after whatever they are saying. */
export function announce(text: string): void {
  spoken.value = [...spoken.peek(), { id: ++lastId, text }].slice(-SPOKEN_KEPT);
}
