import { isMisere, JOKER, trumpsOf } from "../../../shared/cards";
import type { Company } from "../../../shared/model/company";
import type { GameView, ViewMessage } from "../../../shared/protocol.gen";
import {
  feltWords,
  lastCall,
  moveMade,
  promptWords,
  scoreLine,
  scoreWords,
  spokenWords,
} from "../../../shared/wording/game";

export const playsIn = (game: GameView) => [...game.tricks.flatMap((trick) => trick.plays), ...game.trick];

export const bidsSince = (company: Company, heard: number, { auction }: GameView) =>
  auction.slice(heard).map(([seat], index) => moveMade(company, seat, lastCall(auction.slice(0, heard + index + 1))));

/** What happened between two views, in sentences for a screen reader. `before` is null for a new hand. */
export function commentary(company: Company, before: GameView | null, { game, you }: ViewMessage): string[] {
  if (!before) {
    const dealt = spokenWords.dealt(company, game.hand, game.dealer);
    return you?.cards.length ? [dealt, spokenWords.holding(you.cards)] : [dealt];
  }
  const lines = bidsSince(company, before.auction.length, game);
  if (game.contract) {
    const { seat, bid } = game.contract;
    if (!before.contract) lines.push(spokenWords.contract(company, seat, bid));
    if (!before.contract && you?.picked_up.length) lines.push(spokenWords.kitty(you.picked_up));
    if (company.variant.calls_partner && before.phase !== "play" && game.phase === "play" && !isMisere(bid)) {
      lines.push(moveMade(company, seat, game.called ? `call ${game.called}` : "alone"));
    }
    if (game.joker_suit && !before.joker_suit) lines.push(moveMade(company, seat, `joker ${game.joker_suit}`));
  }

  if (!game.contract && game.phase === "play" && before.phase === "bidding") lines.push(promptWords.passedHand);

  const jokerIsSuitless = !trumpsOf(game.contract?.bid) && !game.joker_suit;
  let unheard = playsIn(before).length;
  for (const { plays, led, winner } of [...game.tricks, { plays: game.trick, led: game.led, winner: null }]) {
    for (const [index, [seat, card]] of plays.entries()) {
      if (unheard-- > 0) continue;
      const named = card === JOKER && index === 0 && jokerIsSuitless;
      lines.push(moveMade(company, seat, named ? `play JK ${led}` : `play ${card}`));
      if (winner !== null && index === plays.length - 1) lines.push(feltWords.takes(company, winner));
    }
  }

  const turnedUp = game.rows.flatMap((row, seat) =>
    row.flatMap(({ up, covered }, pile) =>
      up && !covered && before.rows[seat]?.[pile]?.covered ? [spokenWords.turnedUp(company, seat, up)] : [],
    ),
  );
  lines.push(...turnedUp);
  if (game.partner !== null && before.partner === null) lines.push(spokenWords.partner(company, game.partner));
  if (game.claimed !== null && before.claimed === null) lines.push(moveMade(company, game.claimed, "claim"));
  if (game.result && !before.result) {
    lines.push(`${scoreWords.outcome(company, game.result, game)}. ${scoreLine(company, game.scores)}.`);
  }
  if (game.winners && !before.winners) lines.push(scoreWords.winners(company, game.winners));
  return lines;
}
