import { useEffect, useState } from "preact/hooks";
import type { MatchRecord, ReplayReply, Review } from "../../shared/protocol.gen";
import { Refusal } from "../../state/connection";
import { askForReview } from "./check";

/** The level of each seat that was a bot. */
export type Bots = Review["bots"];

/** The steps of a record's last hand, as the server walks through it. */
export function useSteps(record: MatchRecord, bots?: Bots) {
  const [attempt, setAttempt] = useState(0);
  const [loaded, setLoaded] = useState<
    Partial<Pick<ReplayReply, "steps" | "variant">> & { of: MatchRecord; failure?: string }
  >();
  useEffect(() => {
    let wanted = true;
    askForReview(record, { bots }).then(
      ({ steps, variant }) => wanted && setLoaded({ of: record, steps, variant }),
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        if (wanted) setLoaded({ of: record, failure: error.message });
      },
    );
    return () => {
      wanted = false;
    };
  }, [record, attempt]);
  return { ...(loaded?.of === record ? loaded : {}), retry: () => setAttempt(attempt + 1) };
}
