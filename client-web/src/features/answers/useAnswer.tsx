import { useEffect, useState } from "preact/hooks";
import type { ReplyTo, Request } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { controlWords } from "../../shared/wording/controls";
import { club, Refusal, request } from "../../state/connection";

interface Asked<Answer> {
  answer?: Answer;
  failure?: string;
  retry: () => void;
}

/** The answer to a question, asked again whenever `version` changes. By default that is the open club's ledger's. */
export function useAnswer<R extends Request>(
  question: R,
  version: unknown = club.value?.ledger_version,
): Asked<ReplyTo<R>> {
  const text = JSON.stringify(question);
  const [attempt, setAttempt] = useState(0);
  const [latest, setLatest] = useState<Omit<Asked<ReplyTo<R>>, "retry"> & { to: string }>();
  useEffect(() => {
    let wanted = true;
    request(question).then(
      (answer) => wanted && setLatest({ to: text, answer }),
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        if (wanted) setLatest({ to: text, failure: error.message });
      },
    );
    return () => {
      wanted = false;
    };
  }, [text, attempt, version]);
  return { ...(latest?.to === text && latest), retry: () => setAttempt(attempt + 1) };
}

export function Waiting({ answer, failure, retry }: Asked<object>) {
  if (answer) return null;
  if (!failure) return <p>{controlWords.loading}</p>;
  return (
    <>
      <p role="alert">{failure}</p>
      <Button onClick={retry}>{controlWords.retry}</Button>
    </>
  );
}
