import { computed, signal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { chat, me, request } from "../connection";
import { notify } from "../notices";
import { panel } from "../panels";
import { preferences } from "../storage/preferences";
import { chatWords } from "../wording/table";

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
  const caughtUp = useRef(false);
  const lastShown = useRef(0);
  // What was said before this visit arrives just after the table, and so before the answer to a ping.
  useLayoutEffect(() => {
    const finish = () => {
      // Not left to the effect below, which can run after this.
      lastShown.current = chat.peek().at(-1)?.id ?? 0;
      lastRead.value = lastShown.current;
      caughtUp.current = true;
    };
    request({ type: "ping" }).then(finish, finish);
  }, []);
  useSignalEffect(() => {
    const newest = chat.value.at(-1)?.id ?? 0;
    const fresh = audibleLines.peek().filter(({ id, member }) => id > lastShown.current && member !== me.peek());
    const line = fresh.at(-1);
    lastShown.current = newest;
    if (panel.value === "chat" || !caughtUp.current) lastRead.value = newest;
    else if (line) notify(line.name === null ? line.text : chatWords.said(line.name, line.text), "chat");
  });
}
