// How a night stands, in the words and order that phones, the TV and paper share.
import type { ClubMessage, NightShown, NightTable, Standing } from "../../../shared/protocol.gen";
import { clubWords, figure, ledgerWords, nightWords as words } from "../../../shared/wording/club";
import { isolated } from "../../../shared/wording/controls";
import { bySide, nameIn } from "../members";

export interface OfNight {
  club: ClubMessage;
  night: NightShown;
}

export interface Ranked {
  member: string;
  place: number | null;
  name: string;
  points: string;
}

/** Whether the night is under way, or can still take one more round. */
export const isTonight = (night: NightShown) => night.status !== "finished" || Date.now() < night.reopens_until * 1000;

export function headline({ club, night }: OfNight): string {
  if (night.status === "finished") return words.wins(night.winners.map((id) => nameIn(club, id, night.standings)));
  return (night.status === "playing" ? words.round : words.roundOver)(night.round, night.rounds);
}

/** The names on each side of a table. */
export function sidesAt({ club, night }: OfNight, { code, seats }: NightTable): string[][] {
  const atTable = club.tables.find((table) => table.code === code)?.names ?? [];
  const names = seats.map((member, seat) =>
    member ? nameIn(club, member, night.standings) : isolated(atTable[seat] ?? clubWords.bot),
  );
  return bySide(names, night.sides);
}

export const lineUp = (sides: string[][]) => sides.map(ledgerWords.pair).join(words.against);

export const progress = (night: NightShown, table: NightTable) =>
  table.finished ? words.finished : words.progress(table.hands, night.hands);

/** The place of each of a list that is best first. Equals share one, and nobody has one before any score. */
export function places<T>(listed: readonly T[], merits: (each: T) => number[]): (number | null)[] {
  const keys = listed.map((each) => merits(each).join());
  const hasBegun = listed.some((each) => merits(each).some(Boolean));
  return keys.map((key) => (hasBegun ? keys.indexOf(key) + 1 : null));
}

/** Level points are parted by the rounds played, as they are for the night's winner. */
export function ranked(standings: readonly Standing[]): (Ranked & Pick<Standing, "rounds" | "by_round">)[] {
  const placed = places(standings, ({ points, rounds }) => [points, rounds]);
  return standings.map((each, index) => ({
    ...each,
    place: placed[index] ?? null,
    name: clubWords.marked(each),
    points: figure(each.points),
  }));
}

/** What each round gave. One that was missed is in brackets, and one that is unfinished is empty. */
export const byRound = (earned: readonly (number | null)[], missed: readonly (number | null)[]) =>
  earned.map((points, round) => {
    const instead = missed[round] ?? null;
    return points !== null ? figure(points) : instead === null ? "" : `(${figure(instead)})`;
  });
