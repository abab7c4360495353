import { computed, untracked, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ChatLine } from "../../shared/protocol.gen";
import { notify } from "../../shared/ui/notices";
import { isolated } from "../../shared/wording/controls";
import { chatWords } from "../../shared/wording/table";
import { chat, link, me, request, table } from "../../state/connection";
import { panel } from "../../state/panels";
import { preferences } from "../../state/storage/preferences";
import { changeProfile, profile } from "../../state/storage/profile";

const MARKS_KEPT = 30;

/** The last line read at each table, latest first. */
const marks = (): [code: string, line: number][] =>
  Array.isArray(profile.value.read) ? profile.value.read.filter(Array.isArray).map(([code, line]) => [code, line]) : [];
const lastRead = computed(() => marks().find(([code]) => code === table.value?.code)?.[1] ?? 0);

/** A line's words. In the table's own, the names are marked as names. */
export function textOf({ text, event }: ChatLine): string {
  if (!event) return text;
  const { kind, ...fields } = event;
  const names = Object.values(fields).sort((a, b) => b.length - a.length);
  const anyName = names.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  return text.replace(new RegExp(`(^| )(${anyName})(?=[ .,'’]|$)`, "g"), (_, space, name) => space + isolated(name));
}

function markRead(read: number): void {
  const code = table.peek()?.code;
  if (!code || read <= lastRead.peek()) return;
  const others = untracked(marks).filter(([other]) => other !== code);
  changeProfile({ read: [[code, read], ...others].slice(0, MARKS_KEPT) });
}

/** The lines to show. Muting silences people, never the table's own announcements. */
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
  const isConnected = link.value !== "reconnecting";
  // What was said while this page was away arrives just after the table, and so before the answer to a ping.
  useLayoutEffect(() => {
    caughtUp.current = false;
    let isCurrent = true;
    const finish = () => {
      if (!isCurrent) return;
      // Not left to the effect below, which can run after this.
      lastShown.current = chat.peek().at(-1)?.id ?? 0;
      caughtUp.current = true;
    };
    if (isConnected) request({ type: "ping" }).then(finish, finish);
    return () => {
      isCurrent = false;
    };
  }, [isConnected]);
  useSignalEffect(() => {
    const newest = chat.value.at(-1)?.id ?? 0;
    const fresh = audibleLines.peek().filter(({ id, member }) => id > lastShown.current && member !== me.peek());
    const line = fresh.at(-1);
    lastShown.current = newest;
    if (panel.value === "chat") markRead(newest);
    else if (line && caughtUp.current)
      notify(line.name === null ? textOf(line) : chatWords.said(line.name, line.text), "chat");
  });
}
