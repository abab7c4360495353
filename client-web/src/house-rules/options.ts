import { PRESETS, type Rules } from "../protocol.gen";
import { OPTION_WORDS, PRESET_WORDS, ruleWords } from "../wording/rules";

type Preset = keyof typeof PRESETS;
export type Option = keyof Rules;

const CLASSIC: Rules = PRESETS.classic;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];
const OPTIONS = Object.keys(OPTION_WORDS) as Option[];

/** The rules after a change, without a mix that the server would refuse. */
export function changed(rules: Rules, change: Partial<Rules>): Rules {
  const next = { ...rules, ...change };
  return next.players === 4 ? next : { ...next, kitty: 3 };
}

export function fromPreset(preset: Preset, players: Rules["players"]): Rules {
  return changed(PRESETS[preset], { players });
}

export function presetOf(rules: Rules): Preset | undefined {
  return PRESET_NAMES.find((preset) => differences(rules, fromPreset(preset, rules.players)).length === 0);
}

export function rulesName(rules: Rules): string {
  const preset = presetOf(rules);
  return preset ? ruleWords.named(PRESET_WORDS[preset][0]) : ruleWords.house;
}

/** The options that have any effect under these rules. */
export function optionsInPlay(rules: Rules): Option[] {
  return OPTIONS.filter((option) => {
    if (option === "kitty") return rules.players === 4;
    return rules.misere !== "off" || (option !== "misere_rank" && option !== "open_misere_rank");
  });
}

export function differences(rules: Rules, from: Rules = CLASSIC): Option[] {
  return optionsInPlay(rules).filter((option) => rules[option] !== from[option]);
}

export function sentence(rules: Rules, option: Option): string {
  return OPTION_WORDS[option].values.find(([value]) => value === rules[option])?.[2] ?? "";
}

/** Rules out of whatever was stored: anything unknown falls back to Classic. */
export function soundRules(saved: Partial<Record<string, unknown>>): Rules {
  const known = OPTIONS.filter((option) => OPTION_WORDS[option].values.some(([value]) => value === saved[option]));
  return changed(CLASSIC, Object.fromEntries(known.map((option) => [option, saved[option]])));
}
