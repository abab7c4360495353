export const PRODUCT = "Five Hundred";

export const controlWords = {
  close: "Close",
  cancel: "Cancel",
  home: "Home",
  club: "The club",
  loading: "Loading…",
  loadFailed: "This page could not be loaded. Check the connection.",
  reload: "Reload",
  retry: "Try again",
  tabTitle: (page: string) => (page === PRODUCT ? page : `${unmarked(page)} · ${PRODUCT}`),
  link: "Link",
  share: "Share",
  copy: "Copy",
  copied: "Link copied.",
  copyByHand: "The link is selected. Press and hold it to copy.",
};

/** Marks a name, so that it is never translated, and does not reorder its sentence if it runs right to left. */
export const isolated = (name: string) => `\u2068${name}\u2069`;

export const MARKED_NAME = /\u2068(.*?)\u2069/g;

export const unmarked = (text: string) => text.replace(MARKED_NAME, "$1");

export const listOfNames = (names: string[]) => listed(names.map(isolated));

/** "1 table", "3 tables". */
export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** The time for today, and otherwise the day. */
export function when(milliseconds: number): string {
  const moment = new Date(milliseconds);
  return moment.toDateString() === new Date().toDateString()
    ? `Today, ${moment.toLocaleTimeString(undefined, { timeStyle: "short" })}`
    : moment.toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** The local date as 2031-01-26. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const listed = (items: string[]) => new Intl.ListFormat("en-AU").format(items);
