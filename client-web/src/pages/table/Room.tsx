import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { ChatButton, ChatSheet } from "../../features/chat/Chat";
import { useChatNotices } from "../../features/chat/notices";
import { NewClubSheet } from "../../features/club/NewClubSheet";
import { ThatsMeSheet } from "../../features/door/Door";
import { LiveGame } from "../../features/game/LiveGame";
import { Guide } from "../../features/guide";
import { RulesInForce } from "../../features/house-rules/RulesInForce";
import { InviteSheet } from "../../features/invite/Invite";
import { Lobby } from "../../features/lobby/Lobby";
import { Menu } from "../../features/menu/Menu";
import { PreferencesSheet } from "../../features/menu/PreferencesSheet";
import { WorthALook } from "../../features/mistakes/WorthALook";
import { Attention } from "../../features/people/Attention";
import { useOwnFace } from "../../features/people/FaceChoice";
import { Seats } from "../../features/people/Seats";
import { useReview } from "../../features/review/useReview";
import { AddDeviceSheet } from "../../features/you";
import { useWakeLock } from "../../shared/browser/wake-lock";
import type { TableMessage } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { lazy } from "../../shared/ui/lazy";
import { Title } from "../../shared/ui/Page";
import { Sheet } from "../../shared/ui/Sheet";
import { PRODUCT } from "../../shared/wording/controls";
import { homeWords } from "../../shared/wording/home";
import { menuWords } from "../../shared/wording/menu";
import { peopleWords } from "../../shared/wording/people";
import { club, view } from "../../state/connection";
import { type Panel, type PanelProps, panel, show } from "../../state/panels";
import { RoundLine } from "./RoundLine";

const SettingsSheet = lazy(async () => (await import("../../features/menu/SettingsSheet")).SettingsSheet);
const DailyGame = lazy(async () => (await import("../../features/daily/DailyGame")).DailyGame);
const Replayed = lazy(async () => (await import("../../features/compared/Replayed")).Replayed);

const PANELS: Record<Panel, ComponentType<PanelProps>> = {
  menu: Menu,
  chat: ChatSheet,
  invite: InviteSheet,
  settings: SettingsSheet,
  preferences: PreferencesSheet,
  device: ({ onClose }) => <AddDeviceSheet onClose={onClose} />,
  thatsMe: ({ table, onClose }) => <ThatsMeSheet code={table.code} onClose={onClose} />,
  club: NewClubSheet,
  people: ({ table, onClose }) => (
    <Sheet title={peopleWords.title} onClose={onClose}>
      <Seats table={table} />
    </Sheet>
  ),
  rules: ({ table, onClose }) => (
    <Sheet title={menuWords.rules} onClose={onClose}>
      <RulesInForce rules={table.rules} open />
    </Sheet>
  ),
  guide: ({ table, onClose }) => (
    <Sheet title={homeWords.howToPlay} onClose={onClose} full>
      <Guide rules={table.rules} />
    </Sheet>
  ),
};

/** A table that this browser is at: its lobby or its game, and the sheets that open over either. */
export function Room({ table }: { table: TableMessage }) {
  useChatNotices();
  // From the lobby on, since joining may be the last tap for a while.
  useWakeLock(table.status !== "finished" || Boolean(table.club?.round && club.value?.night?.status !== "finished"));
  useOwnFace();
  useEffect(() => () => show(null), []);

  const review = useReview(table);
  const Open = panel.value && PANELS[panel.value];
  const Playing = table.daily ? DailyGame : LiveGame;
  const isReplayed = table.comparisons.length > 0 && table.match === 1 && view.value?.game.hand === 1 && !table.ended;
  const toolbar = (
    <>
      {!table.practice && <ChatButton code={table.code} />}
      <Button kind="quiet" icon="menu" label={menuWords.title} onClick={() => show("menu")} />
    </>
  );
  return (
    <>
      {table.status === "lobby" ? (
        <Lobby table={table} toolbar={toolbar} />
      ) : (
        <main class="room">
          <Title text={PRODUCT} hidden />
          <RoundLine table={table} />
          {view.value && (
            <Playing
              key={table.code}
              notices={
                <>
                  {table.status === "finished" && <WorthALook table={table} />}
                  <Attention table={table} />
                </>
              }
              table={table}
              view={view.value}
              toolbar={toolbar}
              instead={{ result: isReplayed && <Replayed table={table} /> }}
              onReview={review.open}
            />
          )}
        </main>
      )}
      {Open && <Open table={table} onClose={() => show(null)} />}
      {review.shown}
    </>
  );
}
