import type { HandOutcome } from "../protocol.gen";
import { capitalised } from "./cards";
import { moveName, signed } from "./game";

export const comparedWords = {
  you: "You",
  now: "Now",
  before: "Before",
  contract: "Contract",
  tricks: "Our tricks",
  points: "Net points",
  passed: "No contract",
  by: (bidder: string, { made }: HandOutcome) => `by ${bidder}, ${made ? "made" : "set"}`,
  own: "you",
  replayed: (score: number) =>
    score === 0 ? "The same as before" : `${Math.abs(score)} ${score > 0 ? "better" : "worse"} than before`,
  parted: "Where your paths parted",
  same: "Every move was the same.",
  title: "The same deal, twice",
  whose: "Whose play",
  firstDifference: "First difference",
  chose: (name: string, move: string) => `${name}: ${capitalised(moveName(move))}.`,
  spoken: (names: string[], outcomes: HandOutcome[]) =>
    outcomes.map(({ points }, place) => `${names[place]}: ${signed(points)}.`).join(" "),
};
