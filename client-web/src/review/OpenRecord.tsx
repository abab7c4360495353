import { useRef, useState } from "preact/hooks";
import type { MatchRecord } from "../protocol.gen";
import { Button } from "../ui/Button";
import { Greeting } from "../ui/Greeting";
import { recordWords as words } from "../wording/home";
import { checked } from "./check";
import { Review } from "./Review";
import { BadRecord, readRecord } from "./read";

export function OpenRecord() {
  const picker = useRef<HTMLInputElement>(null);
  const [record, setRecord] = useState<MatchRecord | null>(null);
  const [fault, setFault] = useState("");

  async function open(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      setRecord(await checked(await readRecord(file)));
      setFault("");
    } catch (error) {
      if (!(error instanceof BadRecord)) throw error;
      setFault(error.message);
    }
    // Or choosing the same file again, once it is mended, would do nothing.
    input.value = "";
  }

  return (
    <div class="stack">
      <Greeting text={words.help} />
      <Button kind="primary" icon="file" onClick={() => picker.current?.click()}>
        {words.choose}
      </Button>
      <input ref={picker} type="file" hidden onChange={(event) => open(event.currentTarget)} />
      <p class="fault" role="alert">
        {fault}
      </p>
      {record && <Review record={record} hand={1} seat={null} onClose={() => setRecord(null)} />}
    </div>
  );
}
