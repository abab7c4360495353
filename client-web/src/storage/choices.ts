// What this browser last chose for a table of its own and for practice.

import { soundRules } from "../house-rules/options";
import { LEVELS, type Level } from "../levels";
import type { Rules } from "../protocol.gen";
import { fieldsOf, stored } from "./stored";

interface Choices {
  tableRules: Rules;
  practiceRules: Rules;
  practiceLevel: Level;
}

const store = stored("choices", 1, (data): Choices => {
  const saved = fieldsOf(data);
  return {
    tableRules: soundRules(fieldsOf(saved.tableRules)),
    practiceRules: soundRules(fieldsOf(saved.practiceRules)),
    practiceLevel: LEVELS.find((level) => level === saved.practiceLevel) ?? "standard",
  };
});

export const choices = store.current;

export function choose(change: Partial<Choices>): void {
  store.update((before) => ({ ...before, ...change }));
}
