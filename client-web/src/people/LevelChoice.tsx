import { LEVELS, type Level } from "../levels";
import { Choice } from "../ui/Choice";
import { LEVEL_HELP, LEVEL_NAMES, peopleWords } from "../wording/people";

export function LevelChoice({ level, onChange }: { level: Level; onChange: (level: Level) => unknown }) {
  return (
    <Choice
      label={peopleWords.level}
      help={LEVEL_HELP[level]}
      options={LEVELS.map((each) => [each, LEVEL_NAMES[each]] as const)}
      value={level}
      onChange={onChange}
    />
  );
}
