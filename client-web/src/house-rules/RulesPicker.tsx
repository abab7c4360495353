import type { Rules } from "../protocol.gen";
import { Choice } from "../ui/Choice";
import { OPTION_WORDS, PRESET_WORDS, ruleWords } from "../wording/rules";
import { changed, fromPreset, type Option, optionsInPlay, PRESET_NAMES, presetOf, sentence } from "./options";

export function RulesPicker({ rules, onChange }: { rules: Rules; onChange: (rules: Rules) => void }) {
  const preset = presetOf(rules);
  return (
    <div class="stack">
      <Choice
        label={ruleWords.preset}
        help={preset ? PRESET_WORDS[preset][1] : ruleWords.house}
        options={PRESET_NAMES.map((name) => [name, PRESET_WORDS[name][0]] as const)}
        value={preset}
        onChange={(name) => onChange(fromPreset(name, rules.players))}
      />
      {optionsInPlay(rules).map((option) => (
        <Choice<Rules[Option]>
          key={option}
          label={OPTION_WORDS[option].label}
          help={sentence(rules, option)}
          options={OPTION_WORDS[option].values.map(([value, name]) => [value, name] as const)}
          value={rules[option]}
          onChange={(value) => onChange(changed(rules, { [option]: value }))}
        />
      ))}
    </div>
  );
}
