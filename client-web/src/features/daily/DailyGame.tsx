import "./daily.css";
import { useEffect, useState } from "preact/hooks";
import type { ComparedRecordsReply } from "../../shared/protocol.gen";
import { notify } from "../../shared/ui/notices";
import { Sheet } from "../../shared/ui/Sheet";
import { comparedWords } from "../../shared/wording/compared";
import { controlWords } from "../../shared/wording/controls";
import { dailyWords as words } from "../../shared/wording/daily";
import { signed, statusWords } from "../../shared/wording/game";
import { against, homeWords } from "../../shared/wording/home";
import { LEVEL_NAMES } from "../../shared/wording/people";
import { act } from "../../state/connection";
import { ComparedReview } from "../compared/ComparedReview";
import { SideBySide } from "../compared/SideBySide";
import { Action } from "../game/choices/Actions";
import type { GameProps } from "../game/Game";
import { LiveGame } from "../game/LiveGame";
import { AboutTheDay, DayCard } from "./DayCard";
import { ShareSheet } from "./ShareSheet";
import { BOTS, bidderAt, SEAT, totalOf } from "./seating";

/** The playing screen for today's deals, which speaks of the day where it would speak of a match. */
export function DailyGame(props: GameProps) {
  const { table, view } = props;
  const { daily, match: hand, comparisons } = table;
  const [sheet, setSheet] = useState<"day" | "share" | null>(null);
  const [review, setReview] = useState<{ hand: number; records: ComparedRecordsReply; fromTheDeal: boolean }>();
  useEffect(() => {
    if (daily && hand === 1 && view.game.phase === "bidding") notify(words.aim(daily.against));
  }, []);
  if (!daily) return null;

  async function open(number: number, fromTheDeal = false): Promise<void> {
    const records = await act({ type: "compare", hand: number });
    if (records) setReview({ hand: number, records, fromTheDeal });
  }

  const [measure, total, comparison] = [LEVEL_NAMES[daily.against], totalOf(comparisons), comparisons[hand - 1]];
  const isDone = comparisons.length === daily.hands;
  const card = <DayCard table={table} daily={daily} onOpen={open} />;
  const instead = {
    hand: homeWords.daily,
    scores: <DayStatus hand={hand} total={total} onOpen={() => setSheet("day")} />,
    scorecard: card,
    // The view of a hand's end and its comparison come in two messages.
    result: comparison ? (
      <SideBySide
        key={hand}
        heading={isDone ? words.dayDone(total, daily.against) : against(comparison.score, daily.against)}
        note={isDone ? words.lastHand(comparison.score) : undefined}
        comparison={comparison}
        names={[comparedWords.you, measure]}
        bidder={(seat, play) => bidderAt(table, seat, play === 0 ? comparedWords.own : measure)}
        onParted={() => open(hand)}
      />
    ) : (
      <span />
    ),
    moves: isDone ? (
      <>
        <Action onClick={() => setSheet("day")}>{words.allHands}</Action>
        <Action main onClick={() => setSheet("share")}>
          {controlWords.share}
        </Action>
      </>
    ) : undefined,
  };
  // To the server each hand is a match of its own, which nobody wins.
  const game = { ...view.game, hand, winners: null };
  return (
    <>
      <LiveGame {...props} view={{ ...view, game }} instead={instead} onReview={() => open(hand, true)} />
      {sheet === "day" && (
        <Sheet title={homeWords.daily} onClose={() => setSheet(null)}>
          <div class="stack">
            {card}
            <AboutTheDay daily={daily} />
          </div>
        </Sheet>
      )}
      {sheet === "share" && <ShareSheet table={table} daily={daily} onClose={() => setSheet(null)} />}
      {review && (
        <ComparedReview
          title={words.handTitle(review.hand)}
          records={review.records}
          plays={[
            { name: comparedWords.you, seat: SEAT, bots: BOTS },
            { name: measure, seat: null, bots: BOTS },
          ]}
          fromTheDeal={review.fromTheDeal}
          onClose={() => setReview(undefined)}
        />
      )}
    </>
  );
}

function DayStatus({ hand, total, onOpen }: { hand: number; total: number; onOpen: () => void }) {
  return (
    <button type="button" class="status scores day-status" onClick={onOpen}>
      <span class="visually-hidden">{statusWords.scorecard} </span>
      <span class="scores-side">
        <span>{words.hand} </span>
        <b>{words.handOf(hand)} </b>
      </span>
      <span class="scores-side">
        <span>{words.score} </span>
        <b>{signed(total)}</b>
      </span>
    </button>
  );
}
