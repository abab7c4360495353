export { Card, CardBack } from "./Card";
export { Kookaburra } from "./Kookaburra";
export { isSuit, JOKER, printedSuit, rankOf, SUITS, type Suit } from "./notation";
export { Pip } from "./Pip";
