import type { VerdictReply } from "../protocol.gen";
import { moveName } from "./game";

export const mistakeWords = {
  due: (count: number) => `${count} of your decisions ${count === 1 ? "is" : "are"} worth another look.`,
  none: "Nothing is waiting for another look.",
  looking: "Expert is looking through your play…",
  off: "Your play is not being looked through.",
  noExpert: "Expert is not installed on this server, so nothing can look through your play.",
  start: "Choose again",
  later: (count: number) => `${count} that you missed will come back another day.`,
  help: "After a match, Expert looks for your clear mistakes, knowing only what you knew. Each comes back as the position that you saw. Nobody else sees them.",
  keep: "Look for my mistakes",
  stop: {
    action: "Switch off",
    question: "Stop looking for your mistakes?",
    consequence: "Any mistakes that have been kept will be erased.",
  },
  place: (place: number, count: number) => `Choose again${count > 1 ? ` · ${place} of ${count}` : ""}`,
  weighing: "Expert is weighing that…",
  noScorecard: "Only this position was kept, without the hands before it.",
  leave: "Stop for now",
  right: "Right",
  wrong: "Not this time",
  asGood: (move: string) => `To ${moveName(move)} is about as good as Expert’s move.`,
  chosen: (move: string) => `You chose to ${moveName(move)}.`,
  better: ({ better }: VerdictReply) => `Expert would ${moveName(better)}.`,
  worth: ({ played, gain }: VerdictReply) =>
    `That is about ${Math.round(gain)} points better than to ${moveName(played)}, as you did in the match.`,
  comesBack: "This one will come back another day.",
  why: "Why",
  next: "Next",
  done: "Done",
};
