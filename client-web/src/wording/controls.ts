export const PRODUCT = "Five Hundred";

export const controlWords = {
  close: "Close",
  cancel: "Cancel",
  home: "Home",
  loading: "Loading…",
  loadFailed: "This page could not be loaded. Check the connection.",
  reload: "Reload",
  tabTitle: (page: string) => (page === PRODUCT ? page : `${page} · ${PRODUCT}`),
  link: "Link",
  share: "Share",
  copy: "Copy",
  copied: "Link copied.",
  copyByHand: "The link is selected. Press and hold it to copy.",
};

/** Keeps a right-to-left name from reordering the sentence around it. */
export const isolated = (name: string) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

export const listOfNames = (names: string[]) => names.map(isolated).join(", ");

/** The time for today, and otherwise the day. */
export function when(milliseconds: number): string {
  const moment = new Date(milliseconds);
  return moment.toDateString() === new Date().toDateString()
    ? `Today, ${moment.toLocaleTimeString(undefined, { timeStyle: "short" })}`
    : moment.toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** The local date as 2031-01-26, for file names. Swedish happens to write it so. */
export const today = () => new Date().toLocaleDateString("sv");
