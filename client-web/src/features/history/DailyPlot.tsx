import { isFinished } from "../../shared/model/daily";
import type { DailyScore } from "../../shared/protocol.gen";
import { dayName, plotWords as words } from "../../shared/wording/daily";
import { signed } from "../../shared/wording/game";
import { LEVEL_NAMES } from "../../shared/wording/people";
import { AVERAGED_DAYS, againstExpert } from "./days";
import { PlotKey } from "./ScorePlot";

const [WIDTH, HEIGHT, LABELS, MARGIN, DATES] = [300, 150, 44, 8, 18];
const ROUND_POINTS = 100;
const SPOKEN_DAYS = 14;

/** A person's score at each day's deals. Days against Standard are another measure, so they are only counted. */
export function DailyPlot({ days }: { days: DailyScore[] }) {
  const plotted = againstExpert(days);
  const leftOut = days.filter((day) => day.against === "standard" && isFinished(day)).length;
  return (
    <section class="box section">
      <h2>{words.title}</h2>
      {plotted.length > 0 ? <Plot days={plotted} /> : <p>{words.none}</p>}
      <small>
        {plotted.length > 0 && words.help} {leftOut > 0 && words.leftOut(leftOut)}
      </small>
    </section>
  );
}

function Plot({ days }: { days: ReturnType<typeof againstExpert> }) {
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return null;
  const scores = days.map(({ score }) => score);
  const reach = Math.ceil(Math.max(1, ...scores.map(Math.abs)) / ROUND_POINTS) * ROUND_POINTS;
  const span = Date.parse(last.date) - Date.parse(first.date);
  const along = (date: string) => (span ? (Date.parse(date) - Date.parse(first.date)) / span : 1);
  const x = (date: string) => LABELS + MARGIN + along(date) * (WIDTH - LABELS - 3 * MARGIN);
  const y = (score: number) => MARGIN + ((reach - score) / (2 * reach)) * (HEIGHT - DATES - 2 * MARGIN);
  return (
    <figure class="plot">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={words.label(scores.slice(-SPOKEN_DAYS))}>
        <g class="plot-rule">
          {[reach, 0, -reach].map((score) => (
            <g key={score}>
              <path d={`M${LABELS} ${y(score)}H${WIDTH - MARGIN}`} />
              <text x={LABELS - 4} y={y(score) + 3.5}>
                {score ? signed(score) : LEVEL_NAMES.expert}
              </text>
            </g>
          ))}
          {span > 0 && (
            <text class="plot-first" x={LABELS} y={HEIGHT - 4}>
              {dayName(first.date)}
            </text>
          )}
          <text x={WIDTH - MARGIN} y={HEIGHT - 4}>
            {dayName(last.date)}
          </text>
        </g>
        <polyline
          class="plot-line plot-line-0"
          points={days.map(({ date, average }) => `${x(date)},${y(average)}`).join(" ")}
        />
        {days.map(({ date, score }) => (
          <circle key={date} class="plot-dot" cx={x(date)} cy={y(score)} r={days.length > 60 ? 1.5 : 3.5} />
        ))}
      </svg>
      <figcaption>
        <p>
          <svg viewBox="0 0 28 8" aria-hidden="true">
            <circle class="plot-dot" cx={14} cy={4} r={3.5} />
          </svg>
          <span class="list-text">{words.day}</span>
          <strong>{signed(last.score)}</strong>
        </p>
        {days.length > 1 && (
          <PlotKey order={0} label={words.average(Math.min(days.length, AVERAGED_DAYS))} value={signed(last.average)} />
        )}
      </figcaption>
    </figure>
  );
}
