import { useEffect, useState } from "preact/hooks";
import { choices } from "../../../features/house-rules/choices";
import { rulesName } from "../../../features/house-rules/options";
import { RulesPicker } from "../../../features/house-rules/RulesPicker";
import { PaceChoice } from "../../../features/menu/SettingsSheet";
import { LevelChoice } from "../../../features/people/LevelChoice";
import type { Level } from "../../../shared/model/levels";
import type { Settings } from "../../../shared/protocol.gen";
import { Button } from "../../../shared/ui/Button";
import { Choice } from "../../../shared/ui/Choice";
import { Sheet } from "../../../shared/ui/Sheet";
import { Switch } from "../../../shared/ui/Switch";
import { nightWords as words } from "../../../shared/wording/club";
import { act } from "../../../state/connection";
import type { InClub } from "../members";
import { WhoPlays } from "./Attendance";
import { type Pair, Pairs } from "./Pairs";

const numbered = (...counts: number[]) => counts.map((count) => [count, String(count)] as const);

export function NightSheet({ club, onClose }: InClub) {
  const [plan, setPlan] = useState({ rounds: 3, hands: 4, duplicate: false, level: "standard" as Level });
  const [pace, setPace] = useState<Settings["pace"]>("relaxed");
  const [rules, setRules] = useState(choices.value.tableRules);
  // Whoever has not been ticked or unticked plays if they are here, so people can go on arriving.
  const [ticked, setTicked] = useState<Record<string, boolean>>({});
  const members = club.members.filter(({ member, present }) => ticked[member] ?? present).map(({ member }) => member);
  // Couples tend to come back, so last time's pairs are the start of tonight's.
  const [isFixed, setFixed] = useState(Boolean(club.night?.pairs));
  const [chosenPairs, setPairs] = useState<Pair[]>(club.night?.pairs ?? []);
  const pairs = chosenPairs.filter((pair) => pair.every((member) => members.includes(member)));
  const isInPairs = rules.players === 4 || rules.pairs;
  const change = (some: Partial<typeof plan>) => setPlan({ ...plan, ...some });
  const isUnderWay = club.night !== null && club.night.status !== "finished";
  useEffect(() => void (isUnderWay && onClose()), [isUnderWay]);

  const start = () =>
    act({
      type: "start_night",
      ...plan,
      rules: { ...rules },
      settings: { pace },
      members: Object.keys(ticked).length ? members : undefined,
      pairs: isInPairs && isFixed ? pairs : undefined,
    });
  const footer = (
    <Button kind="primary" class="wide" onClick={start}>
      {words.start(members.length, Math.max(plan.duplicate ? 2 : 1, Math.ceil(members.length / rules.players)))}
    </Button>
  );
  return (
    <Sheet title={words.title} onClose={onClose} footer={footer}>
      <div class="stack night-plan">
        <p>{words.help}</p>
        <Choice
          label={words.rounds}
          options={numbered(1, 2, 3, 4, 5, 6, 7, 8, 10, 12)}
          value={plan.rounds}
          onChange={(rounds) => change({ rounds })}
        />
        <Choice
          label={words.hands}
          options={numbered(1, 2, 4, 6, 8)}
          value={plan.hands}
          onChange={(hands) => change({ hands })}
        />
        {isInPairs && (
          <Choice
            label={words.partners}
            options={[
              [false, words.changing],
              [true, words.fixed],
            ]}
            value={isFixed}
            onChange={setFixed}
          />
        )}
        {isInPairs && isFixed && <Pairs club={club} playing={members} pairs={pairs} onChange={setPairs} />}
        <Switch
          label={words.duplicate}
          help={words.duplicateHelp}
          on={plan.duplicate}
          onChange={(duplicate) => change({ duplicate })}
        />
        <details>
          <summary>{words.who(members.length)}</summary>
          <WhoPlays club={club} playing={members} onChange={(member, on) => setTicked({ ...ticked, [member]: on })} />
        </details>
        <details>
          <summary>{words.rules(rulesName(rules))}</summary>
          <div class="stack">
            <PaceChoice pace={pace} onChange={setPace} />
            <LevelChoice level={plan.level} onChange={(level) => change({ level })} />
            <RulesPicker
              rules={rules}
              without={["hands", "target", "to_win", ...(plan.duplicate ? (["all_pass"] as const) : [])]}
              onChange={setRules}
            />
          </div>
        </details>
      </div>
    </Sheet>
  );
}
