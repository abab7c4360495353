// The page's address, relative to <base>, so that the app also works under a sub-path.
import { signal } from "@preact/signals";

const base = new URL(document.baseURI);

export const path = signal(currentPath());
export const fragment = signal(location.hash.slice(1));

addEventListener("popstate", readAddress);

function readAddress(): void {
  path.value = currentPath();
  fragment.value = location.hash.slice(1);
}

function currentPath(): string {
  return location.pathname.slice(base.pathname.length).replace(/\/$/, "");
}

export function urlOf(relative: string): URL {
  return new URL(relative, base);
}

export function navigate(to: string): void {
  if (to === path.peek()) return;
  history.pushState(null, "", urlOf(to));
  readAddress();
  scrollTo(0, 0);
}

export function replaceAddress(to: string, state: unknown = null): void {
  history.replaceState(state, "", urlOf(to));
  readAddress();
}
