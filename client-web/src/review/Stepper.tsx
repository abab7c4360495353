import type { Company } from "../game/company";
import type { Finding, Step } from "../protocol.gen";
import { Button } from "../ui/Button";
import { feltWords, moveMade, scoreWords } from "../wording/game";
import { reviewWords } from "../wording/review";

interface Props {
  company: Company;
  steps: Step[];
  at: number;
  findings: Finding[];
  onStep: (step: number) => void;
}

export function Stepper({ company, steps, at, findings, onStep }: Props) {
  const last = steps.length - 1;
  const finding = findings.find(({ step }) => step === at);
  return (
    <div class="stepper">
      <p role="status">
        {caption(company, steps[at])} {finding && <b>{reviewWords.instead(finding)}</b>}
      </p>
      <Button icon="back" label={reviewWords.back} onClick={() => onStep(Math.max(0, at - 1))} />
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
      <Button kind="primary" icon="next" label={reviewWords.forward} onClick={() => onStep(Math.min(last, at + 1))} />
    </div>
  );
}

function caption(company: Company, step: Step | undefined): string {
  if (!step?.move || step.seat === null) return reviewWords.asDealt;
  const { trick, tricks, result } = step.game;
  const finished = step.move.startsWith("play") && trick.length === 0 && tricks.at(-1);
  const sequel = result
    ? `${scoreWords.outcome(company, result)}.`
    : finished && feltWords.takes(company, finished.winner);
  return `${moveMade(company, step.seat, step.move)} ${sequel || ""}`;
}
