import "./review.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { cardsIn } from "../../shared/cards";
import type { Company } from "../../shared/model/company";
import type { GameView, LineUpShown, MatchRecord, ScoreRow } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Sheet } from "../../shared/ui/Sheet";
import { controlWords, unmarked } from "../../shared/wording/controls";
import { who } from "../../shared/wording/game";
import { reviewWords } from "../../shared/wording/review";
import { table, withdrawEntries } from "../../state/connection";
import { Auction } from "../game/scores/Auction";
import { startPractice } from "../practice/startPractice";
import { Analysis, type Verdict } from "./Analysis";
import { OpenHands } from "./OpenHands";
import { partOf } from "./part";
import { Stepper } from "./Stepper";
import { type Bots, useSteps } from "./useSteps";

interface Props {
  record: MatchRecord;
  scorecard: ScoreRow[];
  /** The hand to open at, from 1. */
  hand: number;
  /** The reader's own seat in a hand, if they were dealt it. */
  seatIn: (hand: number) => number | null;
  /** Who was dealt a hand, where that is known. A record does not say which of them were bots. */
  lineUpIn?: (hand: number) => LineUpShown | undefined;
  /** How the record ends, for one that is opened away from its table. */
  ending?: GameView;
  /** For a deal that was played twice, which of the two the record is. */
  version?: Version;
  onClose: () => void;
}

interface Version {
  name: string;
  title: string;
  /** The step to open at. */
  step: number;
  bots?: Bots;
  /** Chooses the other one, and goes to a step. */
  chooser: (onStep: (step: number) => void) => ComponentChildren;
}

export function namesIn(record: MatchRecord, hand: number): string[] {
  const { cards = [], names = record.names } = record.hands[hand - 1] ?? {};
  return cards.map((_, seat) => names?.[seat] ?? reviewWords.seat(seat));
}

/** A record's hands with every card showing, move by move. */
export function Review({ record, scorecard, hand: opening, seatIn, lineUpIn, ending, version, onClose }: Props) {
  const [hand, setHand] = useState(Math.min(opening, record.hands.length));
  const [chosenSeat, setSeat] = useState<number>();
  const [wanted, setAt] = useState(version?.step ?? 0);
  const [auction, setAuction] = useState<{ opening?: number }>();
  const [verdicts, setVerdicts] = useState<Record<string, Verdict>>({});
  const alone = useMemo(() => partOf(record, scorecard, hand - 1, hand), [record, hand]);
  const bots = version?.bots ?? lineUpIn?.(hand)?.seats.map(({ bot }) => bot);
  const { steps, variant = { sides: [] }, failure, retry } = useSteps(alone, bots);
  // The other version may be the shorter.
  const at = Math.min(wanted, (steps?.length ?? 1) - 1);
  const top = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => withdrawEntries, []);

  const deal = record.hands[hand - 1];
  const companyIn = (number: number): Company => ({
    seats: namesIn(record, number).map((name) => ({ name })),
    me: seatIn(number),
    variant,
  });
  const company = companyIn(hand);
  const seat = chosenSeat ?? company.me ?? 0;
  const outcome = steps?.at(-1)?.game;
  const subject = `${version?.name} ${hand} ${seat}`;
  const findings = verdicts[subject]?.findings ?? [];
  const step = steps?.[at];

  async function replay(): Promise<void> {
    if (!deal) return;
    const { dealer, cards, kitty, rows } = deal;
    const chosen = {
      dealer,
      cards,
      kitty,
      rows,
      seat,
      scores: steps?.[0]?.game.scores,
      moves: outcome?.result ? deal.moves : undefined,
    };
    const level = table.peek()?.seats.find((occupant) => occupant?.bot)?.bot ?? undefined;
    if (await startPractice({ rules: alone.rules, level, deal: chosen })) onClose();
  }

  const stepper = steps && <Stepper company={company} steps={steps} at={at} findings={findings} onStep={setAt} />;
  return (
    <Sheet full title={version?.title ?? reviewWords.title(hand)} footer={stepper} onClose={onClose}>
      {version?.chooser(setAt)}
      <div ref={top} class="review">
        {failure && <p role="alert">{failure}</p>}
        {failure && <Button onClick={retry}>{controlWords.retry}</Button>}
        {!failure && !steps && <p>{controlWords.loading}</p>}
        {outcome && (
          <div class="review-scores">
            {ending && <b>{reviewWords.matchOutcome(companyIn(record.hands.length), ending)}</b>}
            <p>{reviewWords.handOutcome(company, outcome)}</p>
          </div>
        )}
        {steps && (
          <Analysis
            key={subject}
            whose={reviewWords.whose(company, seat)}
            question={{ type: "analyse", record: { ...alone }, seat }}
            steps={steps}
            verdict={verdicts[subject]}
            onVerdict={(verdict) => setVerdicts((known) => ({ ...known, [subject]: verdict }))}
            onShow={(index) => {
              setAt(index);
              top.current?.querySelector(".open-hands")?.scrollIntoView({ block: "nearest" });
            }}
          />
        )}
        {steps && step && (
          <OpenHands
            company={company}
            step={step}
            kitty={deal?.kitty ?? []}
            rows={deal?.rows ?? []}
            discards={cardsIn(steps.find(({ move }) => move?.startsWith("discard"))?.move)}
            better={cardsIn(findings.find((finding) => finding.step === at)?.better)}
            onAsk={(opening) => setAuction({ opening })}
          />
        )}
        <div class="review-tools">
          {!version && (
            <label>
              {reviewWords.hand}
              <select
                value={hand}
                onChange={(event) => {
                  setHand(Number(event.currentTarget.value));
                  setAt(0);
                }}
              >
                {record.hands.map((_, index) => (
                  <option key={index} value={index + 1}>
                    {reviewWords.handOf(index + 1, record.hands.length)}
                  </option>
                ))}
              </select>
            </label>
          )}
          <label>
            {reviewWords.viewpoint}
            <select value={seat} onChange={(event) => setSeat(Number(event.currentTarget.value))}>
              {company.seats.map((_, index) => (
                <option key={index} value={index} translate={index === company.me}>
                  {" "}
                  {unmarked(who(company, index))}
                </option>
              ))}
            </select>
          </label>
          {steps && (
            <>
              <Button onClick={() => setAuction({})}>{reviewWords.auction}</Button>
              <Button onClick={replay}>{reviewWords.replay}</Button>
              {table.value && <small>{reviewWords.replayKeepsSeat}</small>}
            </>
          )}
        </div>
      </div>
      {auction && outcome && (
        <Sheet title={reviewWords.auction} onClose={() => setAuction(undefined)}>
          <Auction company={company} auction={outcome.auction} rules={alone.rules ?? {}} opening={auction.opening} />
        </Sheet>
      )}
    </Sheet>
  );
}
