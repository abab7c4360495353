import { computed } from "@preact/signals";
import { UntidyLink } from "./features/door/Doorway";
import { Guide } from "./features/guide";
import { RequestInSheet, Requests } from "./features/people/Attention";
import { myMove } from "./features/people/idle";
import { SaveSheet } from "./features/saving/SaveSheet";
import { AdviceSheet, troubleBanner, WhatToTry } from "./features/trouble/Trouble";
import { DailyPage } from "./pages/daily/DailyPage";
import { Home } from "./pages/home/Home";
import { PasscodeSheet } from "./pages/home/PasscodeSheet";
import { TablePage } from "./pages/table/TablePage";
import { path, roomInAddress } from "./shared/browser/route";
import { lazy } from "./shared/ui/lazy";
import { Messages } from "./shared/ui/Messages";
import { Page } from "./shared/ui/Page";
import { type Status, StatusContext } from "./shared/ui/status";
import { homeWords } from "./shared/wording/home";
import { unanswered } from "./state/connection";

const History = lazy(async () => (await import("./pages/history/History")).History);
const OpenRecord = lazy(async () => (await import("./pages/open-record/OpenRecord")).OpenRecord);

const YouPage = lazy(async () => (await import("./pages/you/YouPage")).YouPage);
const TvPage = lazy(async () => (await import("./pages/tv/TvPage")).TvPage);
const ClubPage = lazy(async () => (await import("./pages/club/ClubPage")).ClubPage);
const ClubTv = lazy(async () => (await import("./pages/club/tv/ClubTv")).ClubTv);
const FirstHand = lazy(async () => (await import("./pages/first-hand/FirstHand")).FirstHand);
const MistakesPage = lazy(async () => (await import("./pages/mistakes/MistakesPage")).MistakesPage);

const PAGES = new Map([
  ["how-to-play", { title: homeWords.howToPlay, Body: Guide }],
  ["history", { title: homeWords.history, Body: History }],
  ["review", { title: homeWords.openRecord, Body: OpenRecord }],
]);

const status: Status = {
  badge: computed(() => (myMove.value ? homeWords.yourTurn : null)),
  banner: troubleBanner,
  remedy: <WhatToTry />,
  busy: computed(() => unanswered.value > 0),
  request: <RequestInSheet />,
};

export function App() {
  return (
    <StatusContext.Provider value={status}>
      <Screen />
      <Requests />
      <PasscodeSheet />
      <SaveSheet />
      <AdviceSheet />
      <Messages />
    </StatusContext.Provider>
  );
}

function Screen() {
  if (path.value === "you") return <YouPage />;
  if (path.value === "daily") return <DailyPage />;
  if (path.value === "mistakes") return <MistakesPage />;
  if (path.value === "first-hand") return <FirstHand />;
  const room = roomInAddress(path.value);
  if (room) {
    const { code, isClub, isScreen } = room;
    const RoomPage = isClub ? (isScreen ? ClubTv : ClubPage) : isScreen ? TvPage : TablePage;
    return <RoomPage key={code} code={code} />;
  }
  if (/^[tc]\//.test(path.value)) return <UntidyLink key={path.value} />;
  if (/^tv\b/i.test(path.value)) return <TvPage code={null} />;
  const page = PAGES.get(path.value);
  if (!page) return <Home />;
  return (
    <Page title={page.title}>
      <div class="page-body">
        <page.Body />
      </div>
    </Page>
  );
}
