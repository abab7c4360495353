import { prefer, preferences, THEMES } from "../storage/preferences";
import { Choice } from "../ui/Choice";
import { Sheet } from "../ui/Sheet";
import { Switch } from "../ui/Switch";
import { preferenceWords as words } from "../wording/menu";

const SWITCHES = Object.keys(words.switches) as (keyof typeof words.switches)[];

export function PreferencesSheet({ onClose }: { onClose: () => void }) {
  return (
    <Sheet title={words.title} onClose={onClose}>
      <div class="stack">
        <Choice
          label={words.theme}
          options={THEMES.map((theme) => [theme, words.themes[theme]] as const)}
          value={preferences.value.theme}
          onChange={(theme) => prefer({ theme })}
        />
        {SWITCHES.filter((name) => name !== "buzz" || "vibrate" in navigator).map((name) => (
          <Switch
            key={name}
            label={words.switches[name][0]}
            help={words.switches[name][1]}
            on={preferences.value[name]}
            onChange={(on) => prefer({ [name]: on })}
          />
        ))}
      </div>
    </Sheet>
  );
}
