import { useAnswer, Waiting } from "../../../features/answers/useAnswer";
import { replaceAddress } from "../../../shared/browser/route";
import type { ClubMessage, NightListed, Rung } from "../../../shared/protocol.gen";
import { Icon } from "../../../shared/ui/Icon";
import { Link } from "../../../shared/ui/Link";
import { Page } from "../../../shared/ui/Page";
import { clubWords, dateOf, ledgerWords, seasonWords as words } from "../../../shared/wording/club";
import { isolated } from "../../../shared/wording/controls";
import { Standings } from "../night/Standings";
import { places } from "../night/scores";
import { PrintButton, Printout } from "./Printout";
import { SeasonChoice } from "./SeasonChoice";

const HEADS = [words.nights, words.won];

/** A season's ladder, and its nights under their dates. */
export function SeasonPage({ club, season }: { club: ClubMessage; season: number }) {
  const asked = useAnswer({ type: "nights", season });
  const { nights = [], ladder = [] } = asked.answer ?? {};
  const title = isolated(ledgerWords.seasonName(club.seasons[season - 1]?.title ?? null, season));
  const rows = rungs(ladder);
  const finished = nights.filter((night) => night.finished);
  return (
    <>
      <Page title={title} back={`c/${club.code}`} toolbar={rows.length > 0 && <PrintButton />}>
        <div class="page-body stack club">
          <SeasonChoice club={club} season={season} onChange={(to) => replaceAddress(`c/${club.code}/season/${to}`)} />
          <Waiting {...asked} />
          {asked.answer && rows.length === 0 && <p>{words.noLadder}</p>}
          {rows.length > 0 && (
            <div class="box section">
              <Standings caption={words.ladder} heads={HEADS} rows={rows} />
              <small>{words.rule}</small>
            </div>
          )}
          {nights.length > 0 && (
            <section class="section">
              <h2>{words.nights}</h2>
              <ul class="list">
                {nights.map((night) => (
                  <NightRow key={night.night} club={club} night={night} />
                ))}
              </ul>
            </section>
          )}
        </div>
      </Page>
      {finished[0] && (
        <Printout
          title={`${isolated(club.title)}: ${title}`}
          lines={[`${words.after(finished.length)}, ${dateOf(finished[0].began)}`]}
          heads={HEADS}
          rows={rows}
          note={words.rule}
        />
      )}
    </>
  );
}

function rungs(ladder: readonly Rung[]) {
  const placed = places(ladder, ({ points }) => [points]);
  return ladder.map((each, index) => ({
    member: each.member,
    place: placed[index] ?? null,
    name: clubWords.marked(each),
    figures: [each.nights, each.won],
    points: String(each.points),
  }));
}

export const outcome = ({ finished, winners }: NightListed) =>
  finished ? words.wonBy(winners.map(clubWords.marked)) : words.underWay;

function NightRow({ club, night }: { club: ClubMessage; night: NightListed }) {
  return (
    <li>
      <Link to={`c/${club.code}/night/${night.night}`} class="list-row">
        <span class="list-text">
          <strong>{dateOf(night.began)}</strong> <span>{outcome(night)}</span> <small>{words.shape(night)}</small>
        </span>
        <Icon name="next" />
      </Link>
    </li>
  );
}
