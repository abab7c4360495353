import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act, mySeat } from "../connection";
import { notify } from "../notices";
import type { TableMessage } from "../protocol.gen";
import { controlWords } from "../wording/controls";

/** Opens a finished hand over the table. It holds its own copy of the record, so play goes on beneath it. */
export function useReview({ seats }: TableMessage) {
  const [shown, setShown] = useState<VNode | null>(null);
  async function open(hand: number): Promise<void> {
    const loading = import("./Review").catch(() => notify(controlWords.loadFailed));
    const [module, answer] = await Promise.all([loading, act({ type: "record" })]);
    if (!module || !answer?.record) return;
    const record = { names: seats.map((occupant) => occupant?.name ?? ""), ...answer.record };
    setShown(<module.Review record={record} hand={hand} seat={mySeat.value} onClose={() => setShown(null)} />);
  }
  return { shown, open };
}
