import type { Settings } from "../../shared/protocol.gen";
import { Choice } from "../../shared/ui/Choice";
import { Sheet } from "../../shared/ui/Sheet";
import { Switch } from "../../shared/ui/Switch";
import { settingWords as words } from "../../shared/wording/settings";
import { lobbyWords } from "../../shared/wording/table";
import { act } from "../../state/connection";
import type { PanelProps } from "../../state/panels";

const PACES = ["relaxed", "brisk", "instant"] as const;
const TURN_SECONDS = [15, 30, 60, 120];
const IDLE_SECONDS = [20, 45, 120, 300];
const HOST_AWAY_SECONDS = [30, 60, 300, 900];

/** The usual lengths, and the one in force if a program has set another. */
function durations(usual: number[], current: number | null) {
  const all = [...new Set([...usual, ...(current === null ? [] : [current])])].sort((a, b) => a - b);
  return all.map((seconds) => [seconds, lobbyWords.duration(seconds)] as const);
}

export function PaceChoice({
  pace,
  onChange,
}: {
  pace: Settings["pace"];
  onChange: (pace: Settings["pace"]) => unknown;
}) {
  return (
    <Choice
      label={words.pace}
      options={PACES.map((each) => [each, words.paces[each]] as const)}
      value={pace}
      onChange={onChange}
    />
  );
}

export function SettingsSheet({ table, onClose }: PanelProps) {
  const { pace, auto_deal, turn_seconds, host_away_seconds, idle_seconds, take_backs, hints } = table.settings;
  const set = (settings: Partial<Settings>) => act({ type: "configure", settings });
  return (
    <Sheet title={lobbyWords.settings} onClose={onClose}>
      <div class="stack">
        <PaceChoice pace={pace} onChange={(value) => set({ pace: value })} />
        {/* In today's deals it would sweep each comparison away unread. */}
        {(!table.daily || auto_deal) && (
          <Switch
            label={words.autoDeal}
            help={words.autoDealHelp}
            on={auto_deal}
            onChange={(on) => set({ auto_deal: on })}
          />
        )}
        {!table.practice && (
          <>
            <Choice<number | null>
              label={words.clock}
              help={words.clockHelp}
              options={[[null, words.noClock], ...durations(TURN_SECONDS, turn_seconds)]}
              value={turn_seconds}
              onChange={(value) => set({ turn_seconds: value })}
            />
            {!table.club?.round && (
              <Choice<number | null>
                label={words.idle}
                help={words.idleHelp}
                options={[...durations(IDLE_SECONDS, idle_seconds), [null, words.forEver]]}
                value={idle_seconds}
                onChange={(value) => set({ idle_seconds: value })}
              />
            )}
            <Choice
              label={words.hostAway}
              help={words.hostAwayHelp}
              options={durations(HOST_AWAY_SECONDS, host_away_seconds)}
              value={host_away_seconds}
              onChange={(value) => set({ host_away_seconds: value })}
            />
            <Switch
              label={words.takeBacks}
              help={words.takeBacksHelp}
              on={take_backs}
              onChange={(on) => set({ take_backs: on })}
            />
            {!table.club?.round && (
              <Switch label={words.hints} help={words.hintsHelp} on={hints} onChange={(on) => set({ hints: on })} />
            )}
            {!table.club?.round && (
              <Switch
                label={words.lock}
                help={words.lockHelp}
                on={table.locked}
                onChange={(locked) => act({ type: "lock", locked })}
              />
            )}
          </>
        )}
      </div>
    </Sheet>
  );
}
