// What is half typed, so that it can be carried over a reload.
import { useLayoutEffect } from "preact/hooks";

export type Drafts = Record<string, string>;

/** The name of the draft that says which sheet to open again. Any other sheet holds a reload up until it is closed. */
export const OPEN_SHEET = "open sheet";

/** Begins the name of a chat line's draft. Only these outlive an ordinary reload, as others may hold a secret. */
export const CHAT_DRAFT = "chat ";

const shown: Drafts = {};
/** From before the reload. Each waits until its field is shown. */
const waiting: Drafts = {};

export const allDrafts = (): Drafts => ({ ...waiting, ...shown });

export function offerDrafts(drafts: Drafts): void {
  Object.assign(waiting, drafts);
}

/** Notes a field's text under `name`, and calls `restore` once with any that it had before a reload. */
export function useDraft(name: string, text: string, restore: (text: string) => void): void {
  useLayoutEffect(() => {
    const before = waiting[name];
    delete waiting[name];
    if (before) restore(before);
    else if (text) shown[name] = text;
    return () => void delete shown[name];
  });
}
