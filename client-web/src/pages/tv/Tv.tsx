import "./tv.css";
import { useTableSounds } from "../../features/game/alerts/useTableSounds";
import { Clock } from "../../features/game/felt/Clock";
import { Felt } from "../../features/game/felt/Felt";
import { Celebration, companyAt, isOver, ResultOnShow, resultOnShow, TrickOnShow } from "../../features/game/scene";
import { Auction } from "../../features/game/scores/Auction";
import { Scorecard } from "../../features/game/scores/Scorecard";
import { ContractLines } from "../../features/game/scores/StatusBar";
import { instruction } from "../../features/game/sentences";
import { usePause } from "../../features/game/usePause";
import { Portrait } from "../../features/people/Portrait";
import { type Company, countSides, sideOf, sides } from "../../shared/model/company";
import type { TableMessage, ViewMessage } from "../../shared/protocol.gen";
import { Title } from "../../shared/ui/Page";
import { isolated, PRODUCT } from "../../shared/wording/controls";
import { feltWords, points, sideLabel, statusWords } from "../../shared/wording/game";
import { peopleWords } from "../../shared/wording/people";
import { tvWords as words } from "../../shared/wording/tv";
import { view } from "../../state/connection";
import { TvJoin } from "./TvJoin";
import { keepNamesWhole } from "./wholeNames";

const ROWS_SHOWN = 4;

export function Tv({ table }: { table: TableMessage }) {
  return (
    <main ref={keepNamesWhole} class="tv" data-status={table.status}>
      <Title text={PRODUCT} hidden={table.status !== "lobby"} />
      {table.status === "lobby" ? <Gathering table={table} /> : view.value && <Play table={table} view={view.value} />}
      <TvJoin to={table} label={words.join} />
    </main>
  );
}

function Gathering({ table }: { table: TableMessage }) {
  return (
    <div class="tv-gathering">
      <ol aria-label={peopleWords.seats}>
        {table.seats.map((occupant, seat) => (
          <li key={seat} data-free={!occupant}>
            <span class="tv-face" data-side={sideOf(table, seat)} aria-hidden="true">
              {occupant && <Portrait {...occupant} />}
            </span>
            <span>{occupant ? isolated(occupant.name) : peopleWords.free}</span>
          </li>
        ))}
      </ol>
      <p>{words.waiting}</p>
    </div>
  );
}

function Play({ table, view }: { table: TableMessage; view: ViewMessage }) {
  const { game } = view;
  const company = companyAt(table, view);
  const pause = usePause(table, game, "brief");
  const scene = { table, company, game, pause };
  const ended = isOver(game, pause) || Boolean(pause.ending);
  const auction = <Auction company={company} auction={game.auction} />;
  useTableSounds(company, game, pause, resultOnShow(game, pause));
  return (
    <>
      <div class="tv-table" data-turn={view.turn}>
        <Felt
          everyone
          company={company}
          game={game}
          clock={view.seconds_left !== null && <Clock view={view} />}
          crowded={false}
          rows={game.rows.length > 0 && !ended ? {} : undefined}
        >
          {ended ? <ResultOnShow {...scene} /> : <TrickOnShow {...scene} />}
          {!ended && game.phase === "bidding" && (
            <section class="panel" aria-label={statusWords.auction}>
              {auction}
            </section>
          )}
        </Felt>
        <p class="tv-prompt" role="status">
          {pause.trick ? feltWords.takes(company, pause.trick.winner) : instruction(company, table, view)}
        </p>
        <Celebration {...scene} />
      </div>
      <div class="tv-side">
        <Scores company={company} scores={game.scores} />
        <div class="contract">
          <ContractLines company={company} game={game} hands={table.rules.hands} />
        </div>
        {game.contract && (
          <section class="tv-auction" aria-label={statusWords.auction}>
            {auction}
          </section>
        )}
        <section class="tv-scorecard" aria-label={statusWords.scorecard}>
          <Scorecard
            company={company}
            table={{ ...table, scorecard: table.scorecard.slice(countSides(table) === 2 ? -ROWS_SHOWN : -2) }}
          />
        </section>
      </div>
    </>
  );
}

function Scores({ company, scores }: { company: Company; scores: number[] }) {
  return (
    <ul class="tv-scores" aria-label={words.scores} data-teams={countSides(company) === 2}>
      {sides(company).map((side) => (
        <li key={side} data-side={side}>
          <span>{sideLabel(company, side)}</span> <b>{points(scores[side] ?? 0)}</b>
        </li>
      ))}
    </ul>
  );
}
