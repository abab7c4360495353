import type { Company } from "../model/company";
import type { Finding, GameView } from "../protocol.gen";
import { capitalised } from "./cards";
import { moveName, nameOf, scoreLine, scoreWords, signed } from "./game";

const whose = (company: Company, seat: number) => (seat === company.me ? "your" : `${nameOf(company, seat)}’s`);

export const reviewWords = {
  title: (hand: number) => `Review of hand ${hand}`,
  seat: (seat: number) => `Seat ${seat + 1}`,
  hand: "Hand",
  handOf: (hand: number, hands: number) => `${hand} of ${hands}`,
  viewpoint: "Seat",
  cardsOf: (company: Company, seat: number) => (seat === company.me ? "Your hand" : `${nameOf(company, seat)}’s hand`),
  covered: "Covered",
  thenCovered: "Face up, then covered",
  kitty: "Kitty",
  discards: "Discards",
  asDealt: "The cards as they were dealt.",
  // A reason speaks to the seat that moved, so it is quoted as from there.
  reason: (company: Company, seat: number, reason: string) => `From ${whose(company, seat)} seat: “${reason}”`,
  step: "Step",
  back: "Step back",
  forward: "Step forward",

  analyse: "What would Expert have done?",
  analysing: "Expert is thinking…",
  noExpert: "Expert is not installed on this server, so it cannot say what it would have done.",
  preparing: "Expert has not started yet. The first time on a new server, getting ready takes a minute or more.",
  matchOutcome: (company: Company, game: GameView) =>
    `${game.winners ? scoreWords.winners(company, game.winners) : "The record ends with no winner."} ${scoreLine(company, game.scores)}.`,
  handOutcome: (company: Company, game: GameView) =>
    game.result
      ? `This hand: ${scoreWords.outcome(company, game.result, game)}. ${scoreLine(company, game.result.change, signed)}.`
      : "This hand is unfinished.",
  whose,
  subject: (whose: string) => `Expert will weigh ${whose} moves. Choose another seat below.`,
  verdict(whose: string, findings: number, decisions: number): string {
    if (decisions === 0) return `There was no decision to weigh in ${whose} seat.`;
    const weighed = `From ${whose} seat, seeing no other cards, Expert weighed ${decisions} decision${decisions === 1 ? "" : "s"}`;
    return `${weighed} and found ${findings === 0 ? "nothing clearly better." : `a clearly better move for ${decisions === 1 ? "it" : `${findings} of them`}.`}`;
  },
  auction: "Auction",
  trick: (number: number) => `Trick ${number}`,
  better({ better, played }: Finding): string {
    const [advised, made] = [moveName(better), moveName(played)];
    const verb = `${advised.split(" ")[0]} `;
    return `${capitalised(advised)}, rather than ${made.startsWith(verb) ? made.slice(verb.length) : made}.`;
  },
  instead: ({ better }: Finding) => `Expert would ${moveName(better)}.`,
  gain: ({ gain }: Finding) => `about ${Math.round(gain)} points better`,
  replay: "Play this deal again",
  replayKeepsSeat: "This opens a practice table. Your seat here is kept, and the home page leads back to it.",
};
