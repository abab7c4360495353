import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Company } from "../company";
import { act } from "../connection";
import { notify } from "../notices";
import { controlWords } from "../wording/controls";

/** Opens a finished hand over the table. It holds its own copy of the record, so play goes on beneath it. */
export function useReview({ seats, me }: Company) {
  const [shown, setShown] = useState<VNode | null>(null);
  async function open(hand: number): Promise<void> {
    const loading = import("../review/Review").catch(() => notify(controlWords.loadFailed));
    const [module, answer] = await Promise.all([loading, act({ type: "record" })]);
    if (!module || !answer?.record) return;
    const record = { names: seats.map(({ name }) => name), ...answer.record };
    setShown(<module.Review record={record} hand={hand} seat={me} onClose={() => setShown(null)} />);
  }
  return { shown, open };
}
