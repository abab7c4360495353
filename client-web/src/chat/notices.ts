import { computed, signal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { chat, me } from "../connection";
import { preferences } from "../storage/preferences";
import { panel } from "../table/panels";
import { notify } from "../ui/notices";
import { chatWords } from "../wording/table";

/** Lines that arrive this soon after entering were said before. */
const BACKLOG_MS = 400;

const lastRead = signal(0);

/** Muting silences people, never the table's own announcements. */
export const audibleLines = computed(() =>
  chat.value.filter(({ member }) => !preferences.value.mutedChat || member === null || member === me.value),
);

export const unread = computed(
  () => audibleLines.value.filter(({ id, member }) => id > lastRead.value && member && member !== me.value).length,
);

/** Shows each new line for a moment, so that nobody has to leave their cards to read it. */
export function useChatNotices(): void {
  const entered = useRef(Date.now());
  const lastShown = useRef(0);
  useSignalEffect(() => {
    const newest = chat.value.at(-1)?.id ?? 0;
    const fresh = audibleLines.peek().filter(({ id, member }) => id > lastShown.current && member !== me.peek());
    const line = fresh.at(-1);
    lastShown.current = newest;
    if (panel.value === "chat" || Date.now() - entered.current < BACKLOG_MS) lastRead.value = newest;
    else if (line) notify(line.name === null ? line.text : chatWords.said(line.name, line.text));
  });
}
