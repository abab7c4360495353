import { useId, useRef, useState } from "preact/hooks";
import { wholeNumber } from "../../shared/model/numbers";
import { PRESETS, type Rules } from "../../shared/protocol.gen";
import { Choice } from "../../shared/ui/Choice";
import { useDraft } from "../../shared/ui/drafts";
import { OPTION_WORDS, PRESET_WORDS, ruleWords } from "../../shared/wording/rules";
import {
  beforePlayerLimits,
  isAllowed,
  isPossible,
  type Option,
  optionsInPlay,
  PRESET_NAMES,
  possible,
  presetOf,
  sentence,
  wholePreset,
} from "./options";

const IN_SIGHT: Option[] = ["players", "pairs"];

interface PickerProps {
  rules: Rules;
  /** Options to leave out, as they are decided elsewhere. */
  without?: Option[];
  onChange: (rules: Rules) => void;
}

export function RulesPicker({ rules, without = [], onChange }: PickerProps) {
  // Options that cannot apply to this number of players are kept, in case the number changes back.
  const [wanted, setWanted] = useState(() => beforePlayerLimits(rules));
  const preset = presetOf(rules);

  function want(next: Rules): void {
    setWanted(next);
    onChange(possible(next));
  }

  const choices = (inSight: boolean) =>
    optionsInPlay(rules)
      .filter((option) => IN_SIGHT.includes(option) === inSight && !without.includes(option))
      .map((option) => (
        <OptionChoice
          key={option}
          rules={rules}
          option={option}
          onChange={(value) => want({ ...wanted, [option]: value })}
        />
      ));

  return (
    <div class="stack">
      <Choice
        label={ruleWords.preset}
        help={preset ? PRESET_WORDS[preset][1] : ruleWords.house}
        options={PRESET_NAMES.map((name) => [name, PRESET_WORDS[name][0]] as const)}
        value={preset}
        onChange={(name) => want(wholePreset(name, rules))}
      />
      {choices(true)}
      <details>
        <summary>{ruleWords.more}</summary>
        <div class="stack">{choices(false)}</div>
      </details>
    </div>
  );
}

interface Props {
  rules: Rules;
  option: Option;
  onChange: (value: Rules[Option]) => void;
}

function OptionChoice({ rules, option, onChange }: Props) {
  const { label, values, other } = OPTION_WORDS[option];
  const isListed = (wanted: Rules[Option]) => values.some(([value]) => value === wanted);
  const [typed, setTyped] = useState(isListed(rules[option]) ? "" : String(rules[option]));
  const before = useRef(rules[option]);
  const isWrong = typed.trim() !== "" && !isAllowed(option, wholeNumber(typed));

  /** A wrong number puts the rule back as it was, or 1005 would leave the 100 that was typed on the way. */
  function type(text: string): void {
    const number = wholeNumber(text);
    setTyped(text);
    if (number !== undefined && isAllowed(option, number)) onChange(number);
    else onChange(text.trim() || isListed(before.current) ? before.current : PRESETS.classic[option]);
  }

  useDraft(ruleWords.other(label), typed, setTyped);
  const id = useId();
  return (
    <div>
      <Choice<Rules[Option]>
        label={label}
        help={sentence(rules, option)}
        options={values
          .filter(([value]) => isPossible(rules, option, value))
          .map(([value, name]) => [value, name] as const)}
        value={rules[option]}
        onChange={(value) => {
          setTyped("");
          onChange(value);
        }}
        extra={
          other && (
            <input
              class="text-input"
              inputMode="numeric"
              placeholder={ruleWords.otherShort}
              aria-label={ruleWords.other(label)}
              aria-invalid={isWrong}
              aria-describedby={id}
              value={isWrong || wholeNumber(typed) === rules[option] ? typed : ""}
              onFocus={() => {
                before.current = rules[option];
              }}
              onInput={(event) => type(event.currentTarget.value)}
            />
          )
        }
      />
      {other && (
        <p id={id} class="fault" role="status">
          {isWrong && ruleWords.range(other.min, other.max, other.step)}
        </p>
      )}
    </div>
  );
}
