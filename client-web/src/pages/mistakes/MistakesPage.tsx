import { useState } from "preact/hooks";
import { useClub } from "../../features/club/useClub";
import { Doorway } from "../../features/door/Doorway";
import { fragment, replaceAddress, useBackCloses } from "../../shared/browser/route";
import { dueMistakes } from "../../shared/model/daily";
import type { PersonMessage } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Question } from "../../shared/ui/Confirm";
import { Switch } from "../../shared/ui/Switch";
import { controlWords } from "../../shared/wording/controls";
import { homeWords } from "../../shared/wording/home";
import { mistakeWords as words } from "../../shared/wording/mistakes";
import { act, person, placeAt } from "../../state/connection";
import { isIdentified } from "../../state/person";
import { missingLevel } from "../../state/server-facts";
import { Retrying } from "./Retrying";

/** A person's mistakes. With a table or match in the fragment, it goes straight through those and then back there. */
export function MistakesPage() {
  // At a card night, the next round still calls.
  useClub();
  const [isTrying, setTrying] = useState(false);
  const source = fragment.value;
  const [code = ""] = source.split("/");
  if (source && isIdentified.value)
    return <Retrying source={source} onDone={() => replaceAddress(placeAt(code) ? `t/${code}` : "mistakes")} />;
  if (isTrying) return <RetryingAll onDone={() => setTrying(false)} />;
  if (!isIdentified.value) return <Doorway title={homeWords.mistakes} lead={controlWords.loading} />;
  return <Overview you={person.value ?? undefined} onStart={() => setTrying(true)} />;
}

function RetryingAll({ onDone }: { onDone: () => void }) {
  useBackCloses(onDone);
  return <Retrying onDone={onDone} />;
}

function Overview({ you, onStart }: { you?: PersonMessage; onStart: () => void }) {
  const [isAsking, setAsking] = useState(false);
  const { mistakes = [], reviewing = [], keeps_mistakes: isOn = true } = you ?? {};
  const due = dueMistakes(mistakes).length;
  const keep = (on: boolean) => act({ type: "set_profile", keeps_mistakes: on });

  function lead(): string {
    if (due > 0) return words.due(due);
    if (missingLevel === "expert") return words.noExpert;
    if (!isOn) return words.off;
    return reviewing.length > 0 ? words.looking : words.none;
  }
  return (
    <Doorway title={homeWords.mistakes} lead={lead()}>
      {due > 0 && (
        <Button kind="primary" onClick={onStart}>
          {words.start}
        </Button>
      )}
      {mistakes.length > due && <p>{words.later(mistakes.length - due)}</p>}
      <Switch
        label={words.keep}
        help={words.help}
        on={isOn}
        onChange={(on) => (on || mistakes.length === 0 ? keep(on) : setAsking(true))}
      />
      {isAsking && <Question words={words.stop} onConfirm={() => keep(false)} onClose={() => setAsking(false)} />}
    </Doorway>
  );
}
