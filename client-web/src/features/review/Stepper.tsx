import { type Dispatch, type StateUpdater, useEffect } from "preact/hooks";
import type { Company } from "../../shared/model/company";
import type { Finding, Step } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { feltWords, lastCall, moveMade, scoreWords } from "../../shared/wording/game";
import { reviewWords } from "../../shared/wording/review";

interface Props {
  company: Company;
  steps: Step[];
  at: number;
  findings: Finding[];
  onStep: Dispatch<StateUpdater<number>>;
}

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Stepper({ company, steps, at, findings, onStep }: Props) {
  const last = steps.length - 1;
  const { seat = null, reason } = steps[at] ?? {};
  const finding = findings.find(({ step }) => step === at);
  const go = (by: number) => onStep((from) => Math.max(0, Math.min(last, Math.min(last, from) + by)));

  useEffect(() => {
    function step({ key, target, altKey, metaKey }: KeyboardEvent): void {
      const hasOwnArrows = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
      if (!hasOwnArrows && !altKey && !metaKey) go(ARROWS[key] ?? 0);
    }
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  }, [last]);

  return (
    <div class="stepper" data-repeats>
      <p role="status">
        {caption(company, steps[at])} {finding && <b>{reviewWords.instead(finding)}</b>}
      </p>
      <small aria-live="polite">{reason && seat !== null && reviewWords.reason(company, seat, reason)}</small>
      <Button icon="back" label={reviewWords.back} onClick={() => go(-1)} />
      <div class="stepper-track">
        {findings.map(({ step }) => (
          <span key={step} style={{ "--along": step / last }} />
        ))}
        <input
          type="range"
          min={0}
          max={last}
          value={at}
          aria-label={reviewWords.step}
          onInput={(event) => onStep(event.currentTarget.valueAsNumber)}
        />
      </div>
      <Button kind="primary" icon="next" label={reviewWords.forward} onClick={() => go(1)} />
    </div>
  );
}

function caption(company: Company, step: Step | undefined): string {
  if (!step?.move || step.seat === null) return reviewWords.asDealt;
  const { trick, tricks, result } = step.game;
  const finished = step.move.startsWith("play") && trick.length === 0 && tricks.at(-1);
  const place = (step.move.startsWith("play") && (finished ? finished.plays : trick).at(-1)?.[0]) || step.seat;
  const sequel = result
    ? `${scoreWords.outcome(company, result, step.game)}.`
    : finished && feltWords.takes(company, finished.winner);
  return `${moveMade(company, place, step.move === "pass" ? lastCall(step.game.auction) : step.move)} ${sequel || ""}`;
}
