// The page's address, relative to <base>, so that the app also works under a sub-path.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { urlOf } from "./site";

export const path = signal(currentPath());
export const fragment = signal(location.hash.slice(1));

/** How to close each thing that is open over the page, topmost last. Each has an entry in the tab's history. */
const overlays: (() => void)[] = [];
const depthOfEntry = (): number => history.state?.depth ?? 0;
let depth = depthOfEntry();
let kept = {};
const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
let revisited = load?.type === "back_forward" || load?.type === "reload";

/** The table or club that the address names, if it does so exactly. Only the server reads anything untidier. */
export function roomInAddress(address = path.peek()) {
  const [, letter, code, page = ""] = /^([tc])\/([A-Z\d]{8})(\/.*)?$/.exec(address) ?? [];
  return code ? { code, isClub: letter === "c", isScreen: /^\/tv\b/i.test(page) } : null;
}

/** Whether Back, Forward or a reload led to this address, and so nobody has just asked for it. */
export const isRevisit = () => revisited;

/** Puts these fields in this entry of the tab's history and every later one, where they outlast a reload. */
export function keepInTab(fields: object): void {
  kept = { ...kept, ...fields };
  history.replaceState({ ...history.state, ...kept }, "");
}

addEventListener("popstate", () => {
  const wentBackInPage =
    depthOfEntry() < depth && currentPath() === path.peek() && location.hash.slice(1) === fragment.peek();
  const closing = overlays.slice(depthOfEntry());
  revisited = true;
  readAddress();
  for (const close of closing.reverse()) close();
  // What was closed by hand has left its entry behind: taking it away then would race with the next tap.
  if (wentBackInPage && closing.length === 0) history.back();
});

/** For as long as the component is shown, Back calls this and stays on the page. */
export function useBackCloses(onClose: () => void): void {
  const latest = useRef(onClose);
  latest.current = onClose;
  useLayoutEffect(() => {
    const close = () => latest.current();
    overlays.push(close);
    if (depth < overlays.length) history.pushState({ ...history.state, depth: ++depth }, "");
    return () => void overlays.splice(overlays.indexOf(close), 1);
  }, []);
}

function readAddress(): void {
  depth = depthOfEntry();
  path.value = currentPath();
  fragment.value = location.hash.slice(1);
}

function currentPath(): string {
  return location.pathname.slice(urlOf("./").pathname.length).replace(/\/$/, "");
}

export function navigate(to: string): void {
  if (to === path.peek()) return;
  revisited = false;
  history[depth > 0 ? "replaceState" : "pushState"](kept, "", urlOf(to));
  readAddress();
  scrollTo(0, 0);
}

export function replaceAddress(to: string): void {
  history.replaceState({ ...kept, depth }, "", urlOf(to));
  readAddress();
}
