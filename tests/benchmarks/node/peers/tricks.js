// The game that the peers serve: Five Hundred's card play with hearts as trumps, and no auction, kitty or bowers.

const RANKS = ["5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const PACK = [..."SCDH"].flatMap((suit) => RANKS.map((rank) => suit + rank));

export const SEATS = [0, 1, 2, 3];

export function deal() {
  const pack = [...PACK];
  return SEATS.map(() => RANKS.map(() => pack.splice(Math.random() * pack.length, 1)[0]));
}

export function playable(cards, trick) {
  const following = trick.length ? cards.filter((card) => card[0] === trick[0][0]) : [];
  return following.length ? following : cards;
}

export function newGame() {
  return { hands: deal(), trick: [], lastTrick: [], toMove: 0, taken: [0, 0, 0, 0], scores: [0, 0] };
}

/** Changes the game, or returns false. */
export function play(game, seat, card) {
  if (seat !== game.toMove || !playable(game.hands[seat], game.trick).includes(card)) return false;
  game.hands[seat].splice(game.hands[seat].indexOf(card), 1);
  game.trick.push(card);
  game.toMove = (seat + 1) % 4;
  if (game.trick.length === 4) finishTrick(game);
  return true;
}

function finishTrick(game) {
  const led = game.trick[0][0];
  const powers = game.trick.map(
    (card) => RANKS.indexOf(card.slice(1)) + (card[0] === "H" ? 40 : card[0] === led ? 20 : 0),
  );
  game.toMove = (game.toMove + powers.indexOf(Math.max(...powers))) % 4;
  game.taken[game.toMove] += 1;
  game.lastTrick = game.trick;
  game.trick = [];
  if (!game.hands[0].length) {
    game.scores = game.scores.map((score, side) => score + 10 * (game.taken[side] + game.taken[side + 2]));
    game.taken = [0, 0, 0, 0];
    game.hands = deal();
  }
}

export function viewOf({ hands, ...shown }, seat) {
  return { ...shown, counts: hands.map((cards) => cards.length), cards: hands[seat] };
}
