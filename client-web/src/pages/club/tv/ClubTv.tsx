import "../../tv/tv.css";
import "./club-tv.css";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Door } from "../../../features/door/Door";
import { useWakeLock } from "../../../shared/browser/wake-lock";
import type { ClubMessage, NightTable } from "../../../shared/protocol.gen";
import { Title } from "../../../shared/ui/Page";
import { clubWords, figure, ledgerWords, nightWords as words } from "../../../shared/wording/club";
import { isolated } from "../../../shared/wording/controls";
import { exit, club as shownClub } from "../../../state/connection";
import { TvJoin } from "../../tv/TvJoin";
import { keepNamesWhole } from "../../tv/wholeNames";
import { headline, isTonight, type OfNight, places, progress, type Ranked, ranked, sidesAt } from "../night/scores";
import { tvPages } from "./pages";

const PAGE_MS = 10_000;

/** A club for the whole room to see: the night's standings and who sits where, or else the season's wins. */
export function ClubTv({ code }: { code: string }) {
  useWakeLock(true);
  useLayoutEffect(() => () => exit("club"), []);
  return shownClub.value?.code === code ? <Board club={shownClub.value} /> : <Door kind="club" code={code} screen />;
}

function Board({ club }: { club: ClubMessage }) {
  const night = club.night && isTonight(club.night) ? club.night : null;
  const { isCrowd, pages } = tvPages(night ? ranked(night.standings) : seasonsWins(club), night);
  const page = usePage(pages.length, `${night?.night} ${night?.round} ${night?.status}`);
  const { rows = [], tables = [] } = pages[page] ?? {};
  return (
    <main ref={keepNamesWhole} class="tv club-tv" data-crowd={isCrowd}>
      <div class="club-tv-head">
        <Title text={isolated(club.title)} />
        <h2>
          {night ? headline({ club, night }) : ledgerWords.wins}{" "}
          {pages.length > 1 && <small>{words.page(page + 1, pages.length)}</small>}
        </h2>
      </div>
      {rows.length > 0 && (
        <ol aria-label={words.standings} data-many={rows.length > 9}>
          {rows.map(({ member, place, name, points }) => (
            <li key={member} data-first={place === 1 && night?.status === "finished"}>
              <span>{place}</span> <span class="club-tv-name">{name}</span> <b>{points}</b>
            </li>
          ))}
        </ol>
      )}
      {night && tables.length > 0 && (
        <ul class="club-tv-tables" aria-label={clubWords.tables} data-seats={night.sides.length}>
          {tables.map((table) => (
            <Table key={table.code} club={club} night={night} table={table} />
          ))}
        </ul>
      )}
      <TvJoin to={club} label={words.scanToJoin} />
    </main>
  );
}

/** Turns the pages, and starts again from the first whenever `subject` changes. */
function usePage(count: number, subject: string): number {
  const [page, setPage] = useState(0);
  useLayoutEffect(() => setPage(0), [subject]);
  useEffect(() => {
    if (count < 2) return;
    const timer = setInterval(() => setPage((shown) => (shown + 1) % count), PAGE_MS);
    return () => clearInterval(timer);
  }, [count, subject]);
  return page < count ? page : 0;
}

function seasonsWins({ members }: ClubMessage): Ranked[] {
  const listed = members.filter(({ present, played }) => present || played > 0).sort((a, b) => b.won - a.won);
  const placed = places(listed, ({ won }) => [won]);
  return listed.map(({ member, name, won }, index) => ({
    member,
    place: placed[index] ?? null,
    name: isolated(name),
    points: String(won),
  }));
}

function Table({ table, ...props }: OfNight & { table: NightTable }) {
  return (
    <li>
      <h3>
        {words.table(table.number)} <small>{progress(props.night, table)}</small>
      </h3>
      {sidesAt(props, table).map((names, side) => (
        <p key={side}>
          <span>
            {names.map((name, seat) => (
              <span key={seat} class="club-tv-name">
                {name}
              </span>
            ))}
          </span>{" "}
          {table.scores && table.hands > 0 && <b>{figure(table.scores[side] ?? 0)}</b>}
        </p>
      ))}
    </li>
  );
}
