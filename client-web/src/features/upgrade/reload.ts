import { effect } from "@preact/signals";
import { allDrafts, CHAT_DRAFT, OPEN_SHEET, offerDrafts } from "../../shared/ui/drafts";
import { layers } from "../../shared/ui/Messages";
import { link, me, otherBuild, requestQuietly, table, unanswered } from "../../state/connection";
import { saveReload, takeReload } from "../../state/storage/reload";

/** Long enough for whoever awaited the last answer to have stored what it brought, such as a recovery key. */
const SETTLE_MS = 500;

let keepDrafts: () => unknown = keepChatDrafts;

/** Reloads the page, with whatever is half typed, when the server turns out to have another build of the app. */
export function reloadOnUpgrade(): void {
  const last = takeReload();
  if (last) offerDrafts(last.drafts);
  addEventListener("pagehide", () => keepDrafts());
  // A phone discards a tab in the background with no further event.
  document.addEventListener("visibilitychange", () => keepDrafts());

  // A file of the app that fails to load may have gone in an upgrade. Opening a socket finds that out.
  addEventListener("vite:preloadError", () => requestQuietly({ type: "ping" }).catch(() => {}));

  effect(() => {
    const build = otherBuild.value;
    // One try for each build, since a cache may keep serving this page.
    if (!build || build === last?.build) return;
    const isEntering = me.value && !table.value && link.value === "fine";
    const wouldLoseASheet = layers.value.length > (OPEN_SHEET in allDrafts() ? 1 : 0);
    if (link.value === "reconnecting" || unanswered.value > 0 || isEntering || wouldLoseASheet) return;
    const timer = setTimeout(reload, SETTLE_MS, build);
    return () => clearTimeout(timer);
  });
}

function keepChatDrafts(): void {
  // A page that Back has brought to life again may have left some, and sent them since.
  takeReload();
  const drafts = Object.entries(allDrafts()).filter(([name]) => name.startsWith(CHAT_DRAFT));
  if (drafts.length > 0) saveReload({ build: "", drafts: Object.fromEntries(drafts) });
}

function reload(build: string): void {
  const save = () => saveReload({ build, drafts: allDrafts() });
  // With storage blocked, nothing could stop a loop.
  if (!save()) return;
  // Typing can go on until the new page arrives.
  keepDrafts = save;
  location.reload();
}
