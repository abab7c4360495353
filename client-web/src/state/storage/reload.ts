// What a page that is reloaded hands to the next one. It is in sessionStorage, so it belongs to this tab.
import type { Drafts } from "../../shared/ui/drafts";
import { fieldsOf } from "./stored";

const KEY = "fivehundred.reload";
const VERSION = 1;

interface Reload {
  /** The server's build, which the reload was meant to fetch. Empty if the reload was not for that. */
  build: string;
  drafts: Drafts;
}

/** Returns false if storage is blocked or full. */
export function saveReload(data: Reload): boolean {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ version: VERSION, data }));
    return true;
  } catch {
    return false;
  }
}

/** Reads it and removes it, so that a draft is restored only once. */
export function takeReload(): Reload | undefined {
  try {
    const { version, data } = fieldsOf(JSON.parse(sessionStorage.getItem(KEY) ?? "null"));
    if (version !== VERSION) return;
    sessionStorage.removeItem(KEY);
    const { build, drafts } = fieldsOf(data);
    const texts = Object.entries(fieldsOf(drafts)).map(([name, text]) => [name, String(text)]);
    return { build: String(build), drafts: Object.fromEntries(texts) };
  } catch {
    return;
  }
}
