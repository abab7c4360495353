export type Suit = "S" | "C" | "D" | "H";

/** In the order of the bid table. */
export const SUITS: readonly Suit[] = ["S", "C", "D", "H"];
export const JOKER = "JK";

export const isSuit = (text: string): text is Suit => SUITS.includes(text as Suit);

/** The suit on the card's face, which the joker lacks. */
export const printedSuit = (card: string) => (card === JOKER ? null : (card[0] as Suit));

export const rankOf = (card: string) => card.slice(1);

export const mayPlay = (legal: string[], card: string) =>
  legal.some((move) => move === `play ${card}` || move.startsWith(`play ${card} `));

/** The cards in a move that leave the hand. */
export const cardsIn = (move: string | null | undefined) =>
  move && /^(play|discard) /.test(move) ? move.split(" ").slice(1) : [];

const inOrder = (move: string) => move.split(" ").sort().join(" ");

/** A discard is the same whatever the order of its cards. */
export const isSameMove = (move: string, other: string) => inOrder(move) === inOrder(other);
