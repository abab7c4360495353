import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useAnswer, Waiting } from "../../../features/answers/useAnswer";
import { checked } from "../../../features/review/check";
import { Review } from "../../../features/review/Review";
import type { DealtTo, LedgerMatch, Working } from "../../../shared/protocol.gen";
import { Button } from "../../../shared/ui/Button";
import { Confirm } from "../../../shared/ui/Confirm";
import { BadFile } from "../../../shared/ui/files";
import { Icon } from "../../../shared/ui/Icon";
import { notify } from "../../../shared/ui/notices";
import { Sheet } from "../../../shared/ui/Sheet";
import { bidName } from "../../../shared/wording/cards";
import { clubWords, nightWords, ledgerWords as words } from "../../../shared/wording/club";
import { when } from "../../../shared/wording/controls";
import { points } from "../../../shared/wording/game";
import { act, club, clubMe, isOrganiser } from "../../../state/connection";
import { lineUpOf } from "../../../state/line-ups";
import { bySide } from "../members";

const dealtIn = (match: LedgerMatch, hand: number) => lineUpOf(match, hand)?.seats ?? [];

const isFormer = (id: string | null) => id !== null && !club.value?.members.some(({ member }) => member === id);

const marked = ({ member, name }: DealtTo) => clubWords.marked({ name, former: isFormer(member) });

const sidesIn = (match: LedgerMatch, hand: number) =>
  bySide(dealtIn(match, hand), match.sides).map((side) => words.pair(side.map(marked)));

function summary(match: LedgerMatch): string {
  const sides = sidesIn(match, Number.POSITIVE_INFINITY).map(
    (names, side) => `${names} (${points(match.scores[side] ?? 0)})`,
  );
  const those = (won: boolean) => sides.filter((_, side) => match.winners.includes(side) === won).join(", ");
  return match.winners.length > 0 ? words.beat(those(true), those(false)) : words.noResult(those(false));
}

/** One page, and a way to the next. `after` is the season of the match above it. */
export function LedgerPages({ before, after }: { before?: number; after?: number }) {
  const [wantsMore, setWantsMore] = useState(false);
  const asked = useAnswer({ type: "ledger", before });
  const { matches = [], damaged = [], before: next } = asked.answer ?? {};
  return (
    <>
      <Waiting {...asked} />
      {damaged.length > 0 && <p>{words.damaged(damaged)}</p>}
      {asked.answer && matches.length + damaged.length === 0 && <p>{words.empty}</p>}
      {[...new Set(matches.map(({ season }) => season))].map((season) => (
        <section key={season} class="section">
          {season !== after && <SeasonHeading number={season} />}
          <MatchList matches={matches.filter((match) => match.season === season)} />
        </section>
      ))}
      {next &&
        (wantsMore ? (
          <LedgerPages before={next} after={matches.at(-1)?.season} />
        ) : (
          <Button onClick={() => setWantsMore(true)}>{words.older}</Button>
        ))}
    </>
  );
}

function SeasonHeading({ number }: { number: number }) {
  const season = club.value?.seasons[number - 1];
  return season ? <h3>{words.seasonFrom(words.seasonName(season.title, number), season.began)}</h3> : null;
}

export function MatchList({ matches }: { matches: LedgerMatch[] }) {
  const [chosen, choose] = useState<number>();
  const open = matches.find(({ number }) => number === chosen);
  if (matches.length === 0) return null;
  return (
    <>
      <ul class="list">
        {matches.map((match) => (
          <li key={match.number}>
            <button type="button" class="list-row" data-struck={match.struck} onClick={() => choose(match.number)}>
              <span class="list-text">
                <span>{summary(match)}</span> <small>{notes(match)}</small>
              </span>
              <Icon name="next" />
            </button>
          </li>
        ))}
      </ul>
      {open && <MatchSheet match={open} onClose={() => choose(undefined)} />}
    </>
  );
}

const notes = ({ number, at, round, table_number, assisted, struck }: LedgerMatch) =>
  [
    words.match(number),
    when(at * 1000),
    table_number ? nightWords.table(table_number) : round && words.inRound(round),
    assisted && words.withHelp,
    struck && words.struck,
  ]
    .filter(Boolean)
    .join(" · ");

function MatchSheet({ match, onClose }: { match: LedgerMatch; onClose: () => void }) {
  const review = useLedgerReview();
  const strike = (struck: boolean) => () => act({ type: "strike", number: match.number, struck });
  return (
    <Sheet title={words.match(match.number)} onClose={onClose}>
      <div class="stack">
        <p>{summary(match)}</p>
        <HowItCounts match={match} />
        {match.hands.length > 0 && (
          <ol class="list">
            {match.hands.map((_, index) => (
              <HandRow key={index} match={match} hand={index + 1} onOpen={review.open} />
            ))}
          </ol>
        )}
        {isOrganiser.value &&
          (match.struck ? (
            <Button onClick={strike(false)}>{words.restore}</Button>
          ) : (
            <Confirm words={words.strike(match.round !== null)} onConfirm={strike(true)} />
          ))}
      </div>
      {review.shown}
    </Sheet>
  );
}

function HowItCounts({ match }: { match: LedgerMatch }) {
  const everyone = match.line_ups.flatMap(({ seats }) => seats);
  const counted = match.counts_for.flatMap((id) => everyone.find(({ member }) => member === id) ?? []);
  const helped = sidesIn(match, Number.POSITIVE_INFINITY).filter((_, side) => match.helped.includes(side));
  const counts = !match.struck && match.winners.length > 0;
  const isSomeoneLeftOut = everyone.some(({ member }) => member && !match.counts_for.includes(member));
  return (
    <small>
      {words.countsFor(counts ? counted.map(marked) : [])} {counts && isSomeoneLeftOut && words.countRule}{" "}
      {counts && helped.length > 0 && words.helped(helped)}
    </small>
  );
}

interface HandProps {
  match: LedgerMatch;
  /** From 1. */
  hand: number;
  onOpen: (match: LedgerMatch, hand: number) => unknown;
}

/** What was bid and made, and who scored what. */
export function HandRow({ match, hand, onOpen }: HandProps) {
  const played = match.hands[hand - 1];
  if (!played) return null;
  const { seat, bid, made, tricks, change } = played;
  const working = match.working?.[hand - 1];
  const bidder = dealtIn(match, hand)[seat ?? -1];
  return (
    <li>
      <button type="button" class="list-row" onClick={() => onOpen(match, hand)}>
        <span class="list-text">
          <strong>{bidder && bid ? words.contract(bidder.name, bidName(bid)) : words.noContract}</strong>{" "}
          {bid && <small>{words.outcome(Boolean(made), tricks)}</small>}{" "}
          {sidesIn(match, hand).map((names, side) => (
            <span key={side} class="hand-points">
              <span>{names}</span> <b>{points(change[side] ?? 0)}</b>{" "}
              {working && <small>{workingFor(working, side)} </small>}
            </span>
          ))}
          {match.struck && <small>{words.struck}</small>}
        </span>
        <Icon name="review" />
      </button>
    </li>
  );
}

/** The second side has the negative of the first's figures. */
function workingFor({ margin, average, points }: Working, side: number): string {
  const sign = side === 0 ? 1 : -1;
  return nightWords.working(sign * margin, sign * average, sign * points);
}

export function useLedgerReview() {
  const [shown, setShown] = useState<VNode | null>(null);
  async function open(match: LedgerMatch, hand: number): Promise<void> {
    const record = (await act({ type: "ledger_record", number: match.number }))?.record;
    function seatIn(number: number): number | null {
      const seat = dealtIn(match, number).findIndex(({ member }) => member === clubMe.peek());
      return seat < 0 ? null : seat;
    }
    try {
      if (record)
        setShown(
          <Review
            {...(await checked(record))}
            ending={undefined}
            hand={hand}
            seatIn={seatIn}
            lineUpIn={(number) => lineUpOf(match, number)}
            onClose={() => setShown(null)}
          />,
        );
    } catch (error) {
      if (!(error instanceof BadFile)) throw error;
      notify(error.message);
    }
  }
  return { shown, open };
}
