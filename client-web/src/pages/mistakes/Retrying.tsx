import { useEffect, useState } from "preact/hooks";
import { useAnswer, Waiting } from "../../features/answers/useAnswer";
import { Doorway } from "../../features/door/Doorway";
import { dueMistakes } from "../../shared/model/daily";
import { Button } from "../../shared/ui/Button";
import { homeWords } from "../../shared/wording/home";
import { mistakeWords as words } from "../../shared/wording/mistakes";
import { person } from "../../state/connection";
import { Position, type Progress } from "./Position";

/** Goes through the mistakes that are due as it opens. Their list is held, since each leaves it when it is answered. */
export function Retrying({ source, onDone }: { source?: string; onDone: () => void }) {
  const [all] = useState(() => dueMistakes(person.peek()?.mistakes ?? [], source));
  const [done, setDone] = useState(0);
  const mistake = all[done]?.mistake;
  useEffect(() => void (mistake || onDone()), [mistake]);
  if (!mistake) return null;
  const onNext = done + 1 < all.length ? () => setDone(done + 1) : onDone;
  return (
    <Fetched key={mistake} mistake={mistake} place={done + 1} count={all.length} onNext={onNext} onLeave={onDone} />
  );
}

function Fetched(props: Progress) {
  const asked = useAnswer({ type: "mistake", mistake: props.mistake }, props.mistake);
  if (asked.answer) return <Position {...props} position={asked.answer} />;
  return (
    <Doorway title={homeWords.mistakes}>
      <Waiting {...asked} />
      {asked.failure && <Button onClick={props.onNext}>{props.place < props.count ? words.next : words.done}</Button>}
    </Doorway>
  );
}
