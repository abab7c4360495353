import "./club.css";
import { useLayoutEffect, useState } from "preact/hooks";
import { useClub } from "../../features/club/useClub";
import { DailyButton } from "../../features/daily/DailyButton";
import { Door } from "../../features/door/Door";
import { choices } from "../../features/house-rules/choices";
import { Invite } from "../../features/invite/Invite";
import { KeyToKeep } from "../../features/you/RecoveryKey";
import { navigate, path } from "../../shared/browser/route";
import { useWakeLock } from "../../shared/browser/wake-lock";
import type { ClubMessage, ClubTable } from "../../shared/protocol.gen";
import { Button } from "../../shared/ui/Button";
import { Icon } from "../../shared/ui/Icon";
import { Link } from "../../shared/ui/Link";
import { Page } from "../../shared/ui/Page";
import { Sheet } from "../../shared/ui/Sheet";
import { inviteWords, nightWords, clubWords as words } from "../../shared/wording/club";
import { isolated, listOfNames, when } from "../../shared/wording/controls";
import { boardWords } from "../../shared/wording/daily";
import {
  clubMe,
  createTable,
  isOrganiser,
  showingRefusal,
  club as shownClub,
  withdrawEntries,
} from "../../state/connection";
import { ClubMenu } from "./ClubMenu";
import { BoardPage } from "./daily/BoardPage";
import { LedgerSheet } from "./ledger/LedgerSheet";
import { type InClub, tableToJoin } from "./members";
import { Night } from "./night/Night";
import { NightSheet } from "./night/NightSheet";
import { isTonight } from "./night/scores";
import { Roster } from "./Roster";
import { NightPage } from "./season/NightPage";
import { SeasonPage } from "./season/SeasonPage";

const NEWS_SHOWN = 5;

const SHEETS = {
  menu: ClubMenu,
  night: NightSheet,
  ledger: LedgerSheet,
  invite: ({ club, onClose }: InClub) => (
    <Sheet title={words.invite} onClose={onClose}>
      <Invite to={club} words={inviteWords} />
    </Sheet>
  ),
};

/** What a club's link opens: the club for a member, and otherwise its door. */
export function ClubPage({ code }: { code: string }) {
  useClub();
  useLayoutEffect(() => withdrawEntries, []);
  const club = shownClub.value;
  if (club?.code !== code) return <Door kind="club" code={code} />;
  const [, page, digits] = /^c\/[^/]+\/(season|night|daily)(?:\/(\d{1,6}))?$/.exec(path.value) ?? [];
  const number = digits ? Number(digits) : undefined;
  if (page === "daily") return <BoardPage club={club} />;
  if (page === "night") return <NightPage club={club} night={number} />;
  return page ? <SeasonPage club={club} season={number ?? club.seasons.length} /> : <ClubHome club={club} />;
}

function ClubHome({ club }: { club: ClubMessage }) {
  const [sheet, setSheet] = useState<keyof typeof SHEETS | null>(null);
  const Open = sheet && SHEETS[sheet];
  const { night } = club;
  const isNight = night !== null && night.status !== "finished";
  const tables = club.tables.filter(({ code }) => !night?.tables.some((table) => table.code === code));
  const waiting = isNight ? undefined : tableToJoin(club, clubMe.value ?? "");
  useWakeLock(isNight);

  const toolbar = <Button kind="quiet" icon="menu" label={words.menu} onClick={() => setSheet("menu")} />;
  return (
    <Page title={isolated(club.title)} toolbar={toolbar}>
      <div class="page-body stack club">
        <KeyToKeep isOrganiser={isOrganiser.value} />
        {waiting && (
          <Button kind="primary" onClick={() => navigate(`t/${waiting.code}`)}>
            {waiting.seats.includes(clubMe.value) ? nightWords.toMyTable : words.joinTable(waiting.host ?? "")}
          </Button>
        )}
        {night && isTonight(night) && <Night club={club} night={night} />}
        <div class="section">
          <Button kind={isNight || waiting ? "plain" : "primary"} onClick={startTable}>
            {words.startTable}
          </Button>
          <div class="row">
            {isOrganiser.value && !isNight && <Button onClick={() => setSheet("night")}>{words.startNight}</Button>}
            {night && <Button onClick={() => navigate(`c/${club.code}/season`)}>{words.season}</Button>}
            <Button onClick={() => setSheet("ledger")}>{words.ledger}</Button>
            <Button onClick={() => setSheet("invite")}>{words.invite}</Button>
          </div>
        </div>
        {!isNight && (
          <div class="section">
            <DailyButton />
            <Button onClick={() => navigate(`c/${club.code}/daily`)}>{boardWords.title}</Button>
          </div>
        )}
        {tables.length > 0 && (
          <section class="section">
            <h2>{words.tables}</h2>
            <ul class="list">
              {[...tables]
                .sort((a, b) => Number(a.status === "finished") - Number(b.status === "finished"))
                .map((table) => (
                  <TableRow key={table.code} table={table} />
                ))}
            </ul>
          </section>
        )}
        <Roster club={club} />
        {club.notices.length > 0 && (
          <section class="section">
            <h2>{words.news}</h2>
            <ul class="club-news">
              {club.notices
                .slice(-NEWS_SHOWN)
                .reverse()
                .map(({ id, at, text }) => (
                  <li key={id}>
                    <bdi translate={false}>{text}</bdi> <small>{when(at * 1000)}</small>
                  </li>
                ))}
            </ul>
          </section>
        )}
      </div>
      {Open && <Open club={club} onClose={() => setSheet(null)} />}
    </Page>
  );
}

async function startTable() {
  const entered = await showingRefusal(createTable({ club: true, rules: { ...choices.value.tableRules } }));
  if (entered) navigate(`t/${entered.code}`);
}

function TableRow({ table: { code, status, seats, names } }: { table: ClubTable }) {
  const free = names.filter((name) => name === null).length;
  return (
    <li>
      <Link to={`t/${code}`} class="list-row">
        <span class="list-text">
          {status !== "finished" && seats.includes(clubMe.value ?? "") && (
            <span class="your-turn">{words.yourSeat}</span>
          )}
          <strong>{listOfNames(names.filter((name) => name !== null))}</strong>
          <small>{[words.status[status], free > 0 && words.freeSeats(free)].filter(Boolean).join(" · ")}</small>
        </span>
        <Icon name="next" />
      </Link>
    </li>
  );
}
