import { useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Greeting } from "../ui/Greeting";
import { recordWords as words } from "../wording/home";
import { type Checked, checked } from "./check";
import { namesIn, Review } from "./Review";
import { BadRecord, readRecord } from "./read";

/** The name that the server gives to someone who practises without one. */
const PRACTISING = "You";

function practisingSeat({ record }: Checked, hand: number): number | null {
  const seat = namesIn(record, hand).indexOf(PRACTISING);
  return seat < 0 ? null : seat;
}

export function OpenRecord() {
  const picker = useRef<HTMLInputElement>(null);
  const [opened, setOpened] = useState<Checked | null>(null);
  const [fault, setFault] = useState("");

  async function open(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    try {
      setOpened(await checked(await readRecord(file)));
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
      {opened && (
        <Review {...opened} hand={1} seatIn={(hand) => practisingSeat(opened, hand)} onClose={() => setOpened(null)} />
      )}
    </div>
  );
}
