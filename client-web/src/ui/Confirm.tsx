import { useState } from "preact/hooks";
import { controlWords } from "../wording/controls";
import { Button } from "./Button";
import { Sheet } from "./Sheet";

interface Props {
  words: { action: string; question: string; consequence: string };
  onConfirm: () => unknown;
}

/** A button for something that cannot be taken back, which asks first. */
export function Confirm({ words, onConfirm }: Props) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button kind="danger" onClick={() => setAsking(true)}>
        {words.action}
      </Button>
      {asking && (
        <Sheet title={words.question} onClose={close}>
          <div class="stack">
            <p>{words.consequence}</p>
            <div class="row">
              <Button onClick={close}>{controlWords.cancel}</Button>
              <Button
                kind="danger"
                onClick={() => {
                  close();
                  onConfirm();
                }}
              >
                {words.action}
              </Button>
            </div>
          </div>
        </Sheet>
      )}
    </>
  );
}
