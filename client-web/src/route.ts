// The page's address, relative to <base>, so that the app also works under a sub-path.
import { signal } from "@preact/signals";

const base = new URL(document.baseURI);

export const path = signal(currentPath());

addEventListener("popstate", () => {
  path.value = currentPath();
});

function currentPath(): string {
  return location.pathname.slice(base.pathname.length).replace(/\/$/, "");
}

export function urlOf(relative: string): URL {
  return new URL(relative, base);
}

export function navigate(to: string): void {
  if (to === path.peek()) return;
  history.pushState(null, "", urlOf(to || "./"));
  path.value = currentPath();
  scrollTo(0, 0);
}
