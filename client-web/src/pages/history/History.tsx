import "../../features/history/history.css";
import { useEffect, useState } from "preact/hooks";
import { useAnswer, Waiting } from "../../features/answers/useAnswer";
import { DailyPlot } from "../../features/history/DailyPlot";
import { ScorePlot } from "../../features/history/ScorePlot";
import { contractsByLevel, outcome, type Tally, winsByLevel } from "../../features/history/tallies";
import type { Level } from "../../shared/model/levels";
import type { PastMatch } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Choice } from "../../shared/ui/Choice";
import { Confirm } from "../../shared/ui/Confirm";
import { Figures } from "../../shared/ui/Figures";
import { FilePicker } from "../../shared/ui/files";
import { Greeting } from "../../shared/ui/Greeting";
import { controlWords, when } from "../../shared/wording/controls";
import { importWords, historyWords as words } from "../../shared/wording/history";
import { LEVEL_NAMES } from "../../shared/wording/people";
import { act, person, Refusal, request } from "../../state/connection";
import { exportHistory, importHistory } from "./files";

const PAGE = 10;

const opponents = (level: Level | null) => (level ? words.bots(LEVEL_NAMES[level]) : words.people);

/** Every match, newest first, fetched again whenever the history changes. */
function usePastMatches(): PastMatch[] | Refusal | undefined {
  const [all, setAll] = useState<PastMatch[] | Refusal>();
  const version = person.value?.history_version;
  useEffect(() => {
    let wanted = true;
    async function fetchFrom(skip: number | null): Promise<PastMatch[]> {
      if (skip === null || !wanted) return [];
      const page = await request({ type: "history", skip });
      return [...page.matches, ...(await fetchFrom(page.skip))];
    }
    const show = (outcome: PastMatch[] | Refusal) => wanted && setAll(outcome);
    fetchFrom(0).then(show, show);
    return () => {
      wanted = false;
    };
  }, [version]);
  return all;
}

export function History() {
  const all = usePastMatches();
  if (!all) return <p>{controlWords.loading}</p>;
  if (all instanceof Refusal) return <p role="alert">{all.message}</p>;
  return (
    <div class="stack">
      {Boolean(person.value?.daily.length) && <Days />}
      {all.length > 0 ? <Matches all={all} /> : <Greeting text={words.empty} />}
      <FilePicker label={importWords.action} onFile={importHistory} />
    </div>
  );
}

function Days() {
  const asked = useAnswer({ type: "daily_history" }, JSON.stringify(person.value?.daily));
  return asked.answer ? <DailyPlot days={asked.answer.days} /> : <Waiting {...asked} />;
}

function Matches({ all }: { all: PastMatch[] }) {
  const [assisted, setAssisted] = useState(all.every((match) => match.assisted));
  const [limit, setLimit] = useState(PAGE);
  const matches = all.filter((match) => match.assisted === assisted);
  const assistedCount = all.filter((match) => match.assisted).length;
  return (
    <div class="stack">
      <Choice
        label={words.kind}
        help={words.assistedHelp}
        options={[
          [false, words.unassisted(all.length - assistedCount)],
          [true, words.assisted(assistedCount)],
        ]}
        value={assisted}
        onChange={setAssisted}
      />
      <Tallies
        caption={words.byOpponents}
        heads={[words.against, words.won]}
        rows={winsByLevel(matches)}
        name={opponents}
      />
      <Tallies
        caption={words.byContract}
        heads={[words.bid, words.made]}
        rows={contractsByLevel(matches)}
        name={words.contractLevel}
      />
      <section class="section">
        <h2>{words.each}</h2>
        {matches.length === 0 && <p>{words.none}</p>}
        {matches.slice(0, limit).map((match) => (
          <Match key={match.id} match={match} />
        ))}
        {matches.length > limit && <Button onClick={() => setLimit(limit + PAGE)}>{words.more}</Button>}
      </section>
      <div class="row">
        <Button icon="download" onClick={() => exportHistory(all)}>
          {words.export}
        </Button>
        <Confirm words={words.clear} onConfirm={() => act({ type: "clear_history" })} />
      </div>
    </div>
  );
}

interface TalliesProps<Key> {
  caption: string;
  heads: string[];
  rows: Tally<Key>[];
  name: (key: Key) => string;
}

function Tallies<Key>({ caption, heads, rows, name }: TalliesProps<Key>) {
  if (rows.length === 0) return null;
  return (
    <div class="box tallies">
      <Figures
        caption={caption}
        heads={[...heads, words.rate]}
        rows={rows.map(({ key, successes, tries }) => [
          name(key),
          words.outOf(successes, tries),
          words.percent(successes, tries),
        ])}
      />
    </div>
  );
}

function Match({ match }: { match: PastMatch }) {
  return (
    <article class="box past-match">
      <h3 data-outcome={outcome(match)}>
        {words.outcomes[outcome(match)]}
        {match.conceded && ` ${words.conceded}`}
      </h3>
      <small>{when(match.at)}</small>
      <small>
        {opponents(match.level)} ·{" "}
        {words.summary(match.practice, match.hands.length, match.hands.filter(({ seat }) => seat === null).length)}
      </small>
      <ScorePlot match={match} />
    </article>
  );
}
