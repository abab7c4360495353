import { sideOf } from "../company";
import { mySeat, table, view } from "../connection";
import { LEVELS } from "../levels";
import { keepMatch } from "../storage/history";

let lastNoted: string | undefined;

/** Puts the table's match in the history once it is over. Run as an effect. */
export function noteFinishedMatch(): void {
  const [shown, game, seat] = [table.value, view.value?.game, mySeat.value];
  const turn = view.value?.turn;
  if (shown?.status !== "finished" || !game?.winners || turn === lastNoted) return;
  // Once only, or a watcher who sits down afterwards would be given the result.
  lastNoted = turn;
  if (seat === null || (game.winners.length === 0 && shown.scorecard.length === 0)) return;

  const opponents = shown.seats
    .filter((_, other) => sideOf(shown, other) !== sideOf(shown, seat))
    .map((occupant) => occupant?.bot);
  const first = shown.scorecard[0];
  keepMatch({
    id: `${shown.code}/${shown.match}`,
    at: Date.now(),
    practice: shown.practice,
    assisted: shown.assisted,
    level: opponents.every(Boolean) ? (LEVELS.filter((level) => opponents.includes(level)).at(-1) ?? null) : null,
    names: shown.seats.map((occupant) => occupant?.name ?? ""),
    seat,
    winners: game.winners,
    opening: first ? first.scores.map((score, side) => score - (first.change[side] ?? 0)) : game.scores,
    hands: shown.scorecard.map(({ contract, made, scores }) => ({
      bid: contract?.bid ?? null,
      bidder: contract?.seat ?? null,
      made,
      scores,
    })),
  });
}
