import {
  type Company,
  countSides,
  inTeams,
  mySide,
  ownerOf,
  seatsOf,
  sideOf,
  sides,
  wasPlayed,
} from "../model/company";
import { isSuit, type Suit } from "../model/notation";
import type { GameView, Rules, ScoreRow } from "../protocol.gen";
import { bidName, capitalised, cardName, SUIT_NAMES } from "./cards";
import { counted, isolated, listed } from "./controls";

const the = (card: string) => `the ${cardName(card)}`;

export const points = (value: number) => String(value).replace("-", "−");
export const signed = (value: number) => (value > 0 ? `+${value}` : points(value));

export const nameOf = (company: Company, seat: number) => isolated(company.seats[seat]?.name ?? "");

/** A seat, or a row. */
export function who(company: Company, place: number): string {
  const seat = ownerOf(company, place);
  if (seat === company.me) return seat === place ? "You" : "Your row";
  return seat === place ? nameOf(company, seat) : `${nameOf(company, seat)}’s row`;
}

/** "You take", "Ann takes". */
const does = (company: Company, seat: number, verb: string) =>
  `${who(company, seat)} ${verb}${seat === company.me ? "" : verb.endsWith("s") ? "es" : "s"}`;

function together(company: Company, seats: number[]): string {
  const others = seats.filter((seat) => seat !== company.me).map((seat) => nameOf(company, seat));
  return listed(others.length < seats.length ? ["You", ...others] : others);
}

export const sideNames = (company: Company, side: number) => together(company, seatsOf(company, side));

export function sideLabel(company: Company, side: number): string {
  if (!inTeams(company)) return who(company, side);
  if (side === mySide(company)) return "Us";
  if (company.me === null || countSides(company) > 2)
    return seatsOf(company, side)
      .map((seat) => nameOf(company, seat))
      .join(" & ");
  return "Them";
}

/** "Us 200, Them −40" */
export const scoreLine = (company: Company, scores: readonly number[], written = points) =>
  sides(company)
    .map((side) => `${sideLabel(company, side)} ${written(scores[side] ?? 0)}`)
    .join(", ");

/** "play the ace of hearts" */
export function moveName(move: string): string {
  const [verb = "", ...rest] = move.split(" ");
  const [first = "", second = ""] = rest;
  if (verb === "bid") return `bid ${bidName(first)}`;
  if (verb === "keep") return "keep the bid";
  if (verb === "alone") return "play alone";
  if (verb === "claim") return "claim the rest";
  if (verb === "joker" && isSuit(first)) return `put the joker in ${SUIT_NAMES[first]}`;
  if (verb === "play" && isSuit(second)) return `lead the joker as ${SUIT_NAMES[second]}`;
  return `${verb} ${listed(rest.map(the))}`.trim();
}

/** The last call of an auction, as a move. The highest bidder's own pass keeps the bid. */
export function lastCall(auction: GameView["auction"]): string {
  const [seat, said] = auction.at(-1) ?? [];
  if (said !== "pass") return `bid ${said}`;
  return auction.filter(([, each]) => each !== "pass").at(-1)?.[0] === seat ? "keep" : "pass";
}

/** "Ann plays the ace of hearts." */
export function moveMade(company: Company, seat: number, move: string): string {
  const [verb = "", ...rest] = moveName(move).split(" ");
  return `${[does(company, seat, verb), ...rest].join(" ")}.`;
}

export const seatWords = {
  dealer: "Dealer",
  dealerMark: "D",
  partner: "Partner",
  withBidder: "With bidder",
  away: "Away",
  covered: "Bot playing",
  sittingOut: "Sitting out",
  toMove: "To move",
  tricks: (count: number) => counted(count, "trick"),
  points: (score: number) => `${points(score)} pts`,
  seconds: (count: number) => `${counted(count, "second")} left`,
};

/** "Partner" always means the viewer's own. */
export function partnership(company: Company, { contract, partner }: GameView, seat: number): string | null {
  if (seat === partner) return contract?.seat === company.me ? seatWords.partner : seatWords.withBidder;
  return seat !== company.me && sideOf(company, seat) === mySide(company) ? seatWords.partner : null;
}

export const statusWords = {
  hand: ({ hand, hands_left: left }: GameView, hands: number | null) =>
    hands === null || left === null ? `Hand ${hand}` : `Hand ${Math.min(hands, hands - left + 1)}/${hands}`,
  round: (round: number, rounds?: number) => `Round ${round}${rounds ? ` of ${rounds}` : ""}`,
  table: (number: number) => `Table ${number}`,
  lastHand: "Last hand",
  timeCalled: "Time has been called. Finish this hand without delay.",
  them: "Them",
  noContract: "No contract",
  forTricks: "10 a trick",
  bidding: "Bidding",
  scorecard: "Scorecard",
  auction: "Auction",
  by: "by",
  you: "you",
  progress: (taken: number, needed: number) =>
    taken > needed ? `${needed} + ${taken - needed}` : `${taken} of ${needed}`,
  tricks: "tricks",
  soFar: "The match so far",
  called: "Called",
  alone: "Bidder is alone",
  joker: "Joker is",
  noBids: "Nobody has bid yet.",
  tapABid: "Tap a bid to see what it means.",
  yourDiscards: "Your discards",
};

export const feltWords = {
  trick: "Trick",
  place(company: Company, place: number): string {
    const part = place === ownerOf(company, place) ? "hand" : "row";
    return company.me === null
      ? who(company, place)
      : `${ownerOf(company, place) === company.me ? "Your" : "Their"} ${part}`;
  },
  lastTrick: "Last trick",
  noTrick: "No trick has been played in this hand.",
  led: (suit: Suit) => `${capitalised(SUIT_NAMES[suit])} were led.`,
  exposed: (name: string) => `${name}’s open hand`,
  takes: (company: Company, seat: number) => `${does(company, seat, "take")} the trick.`,
};

export const handWords = {
  title: "Your cards",
  leftBower: "left bower, a trump",
  fromKitty: "new from the kitty",
  fromKittyMark: "new",
  hinted: "suggested",
  covers: "over a covered card",
};

export const promptWords = {
  bid: "Your bid.",
  night: {
    playing: "Waiting for the other tables.",
    between: "The next round will open here.",
    finished: "The night is over.",
  },
  lastWord: "You have the last word: raise your bid, or keep it.",
  inkle: "A six is only an inkle: it cannot be the contract.",
  passedHand: "No contract and no trumps: each trick scores 10.",
  fromHand: ", from your hand",
  fromRow: ", from your row",
  notFromRow: "Discard from your hand. Your row stays as it is.",
  tapAgainToKeep: "Tap again to keep your bid.",
  lead: (source: string) => `Your lead${source}.`,
  play: (led: Suit, source: string) => `Your turn${source}. ${capitalised(SUIT_NAMES[led])} were led.`,
  tapAgain: (card: string) => `Tap again to play ${the(card)}.`,
  jokerLead: "Pick the suit that the others must follow.",
  tapAgainToPass: "Tap again to pass.",
  discard: (count: number) => `The kitty is yours. Pick ${count} to discard.`,
  pick: (count: number) => `Pick ${count}.`,
  enough: (count: number) => `You have picked ${count}. Tap one to put it back.`,
  keptJoker: "Careful: you are keeping the joker, which wins any trick that it is played to.",
  keptNameableJoker: "Careful: you are keeping the joker. Unless you give it a suit, it must win a trick.",
  unnamedJoker: "Careful: name the joker before you lead, or it must win a trick.",
  mayClaim: "Nothing can beat your cards, so you may claim the rest.",
  tableWaits: "It is your turn at the table.",
  tabTitle: (title: string) => `Your turn · ${title}`,
  call: "Call a card: its holder is your secret partner.",
  secretPartner: "You hold the called card, so you are the secret partner.",
  sittingOut: "You sit out this misère.",
  againstMisere: (name: string) => `Make ${name} take a trick.`,
  takeNone: "You must take no tricks.",
  shown: "Take no tricks. Your cards are on show.",
  waiting: (name: string, phase: string) =>
    `${name} ${{ bidding: "is bidding", discard: "has the kitty", call: "is choosing a partner" }[phase] ?? "is playing"}…`,
  away: (name: string) => `Waiting for ${name}, who is away.`,
  hostDeals: (name: string) => `Waiting for the host, ${isolated(name)}, to deal.`,
  hostIsIdle: (name: string) => `You need not wait any longer for ${isolated(name)}.`,
  autoDeal: "The next hand is on its way.",
  hostRestarts: (name: string) => `Waiting for the host, ${isolated(name)}, to start another match.`,
  hint: (move: string, reason: string) => `${capitalised(moveName(move))}. ${reason}`,
  standardsReason: (reason: string) => `Standard stood in for Expert: ${reason}`,
};

export const actionWords = {
  bids: "Bids",
  pass: "Pass",
  keep: "Keep it",
  bid: "Bid",
  points: "points",
  discard: (picked: number, count: number) => (picked < count ? `Discard ${picked} of ${count}` : `Discard ${count}`),
  calls: "Cards to call",
  call: "Call",
  alone: "Play alone",
  claim: "Claim",
  nameJoker: "Name joker",
  jokerSuit: "Give the joker a suit",
  jokerLead: "Lead the joker as which suit?",
  goOn: "Go on",
  level: (tricks: number) => `${tricks} tricks`,
  deal: "Deal next hand",
  review: "Review",
  reviewHand: (hand: number) => `Review hand ${hand}`,
  standings: "Standings",
  toMyTable: "Go to your table",
  nextRound: "Next round",
  rematch: "Rematch",
  rotate: "New partners",
  takeTurns: "Take turns sitting out",
  seatWatchers: "Seat the watchers",
  lobby: "Back to the lobby",
  hint: "Hint",
  undo: "Undo",
  askUndo: "Take back",
  undoAgainstBots: {
    action: "Take it back",
    question: "Take your last move back?",
    consequence: "No person is there to ask, so your side will count as assisted.",
  },
};

/** What a tap on something dimmed says. */
export const whyNotWords = {
  notYourTurn: "You can have a hint when it is your turn.",
  unpicked: { bid: "Pick a bid first.", call: "Pick a card to call first." },
  tooFew: (missing: number) => `Pick ${counted(missing, "more card")} to discard.`,
  ended: "The match has been ended.",
  reviewed: "The review showed all of this hand’s cards, so it cannot be undone.",
  noMove: "You have made no move in this hand yet.",
  asked: "A take-back is waiting for an answer.",
  handOver: "The hand is over, so nothing can be taken back.",
  timeCalled: "Time has been called, so nothing can be taken back.",
  nobodyToAsk: "At a card night, only a person can allow a take-back, and no opponent is here.",
  kitty: "The kitty has been picked up since your last move.",
  openHand: "The open hand has been shown since your last move.",
  turnedUp: "With two players, a move cannot be taken back once its trick is over.",
};

/** A hand's auction or, once that has gone, the table's way of bidding. */
type Bidding = Pick<GameView, "auction"> | Pick<Rules, "bidding">;

function thrownIn(known: Bidding): string {
  if ("bidding" in known) return known.bidding === "inkle" ? "Nobody bid above an inkle" : "Everyone passed";
  const inkles = known.auction.filter(([, said]) => said !== "pass").length;
  return ["Everyone passed", "Only an inkle was bid"][inkles] ?? "Only inkles were bid";
}

export const scoreWords = {
  lastHand: "That was the last hand.",
  noScore: "No score this hand.",
  empty: "No hand has been scored yet.",
  hand: "Hand",
  result: "Result",
  side: "Side",
  thisHand: "This hand",
  score: "Score",
  verdict: (made: boolean, tricks: number) => `${made ? "Made" : "Set"}, took ${tricks}`,
  stamp: (made: boolean) => (made ? "Made" : "Set"),
  claimedCards: "The cards that were claimed",
  tapToReview: "Tap a hand to review it.",
  assisted: (sides: string[]) => `Assisted: ${listed(sides)}`,
  tally: "Matches won",
  last: (company: Company, row: ScoreRow, known: Bidding) => `Last hand: ${scoreWords.outcome(company, row, known)}.`,
  outcome(company: Company, row: ScoreRow, known: Bidding): string {
    const { contract, made, partner } = row;
    if (!contract) return wasPlayed(row) ? "Played for tricks" : thrownIn(known);
    const bidders = together(company, partner === null ? [contract.seat] : [contract.seat, partner]);
    return `${bidders} ${made ? "made" : "went down in"} ${bidName(contract.bid)}`;
  },
  took: (tricks: number) => `Took ${tricks ? counted(tricks, "trick") : "no tricks"}.`,
  claimed: (name: string) => `${name} claimed the rest.`,
  basis: (basis: ScoreRow["basis"][number], tricks: number, shared: boolean, score: number) =>
    ({
      made: shared ? "half the bid" : "bid made",
      slam: shared ? "half a slam" : "slam",
      set: shared ? "half the bid" : "bid lost",
      tricks: tricks ? `${tricks} × 10` : "no tricks",
      awarded: "their bid failed",
      capped: `stops at ${score}`,
      none: "",
    })[basis],
  winners(company: Company, winners: number[]): string {
    const seats = winners.flatMap((side) => seatsOf(company, side));
    if (seats.length === 0) return "Nobody wins";
    return `${together(company, seats)} ${seats.length > 1 || seats[0] === company.me ? "win" : "wins"}!`;
  },
  ended: {
    conceded: "The match was conceded.",
    called_off: "The host ended the match.",
    round_ended: "Time was called on the round.",
    hand_limit: "The match reached its limit of hands.",
  },
  backDoor: (names: string) => `${names} went out backwards.`,
};

export const lookWords = {
  looking: "Expert is looking through your play…",
  none: "Expert found no clear mistake.",
  worth: (count: number) => `${counted(count, "decision")} ${count === 1 ? "is" : "are"} worth another look.`,
  open: "Look",
};

export const spokenWords = {
  dealt: (company: Company, hand: number, dealer: number) => `Hand ${hand}. ${does(company, dealer, "deal")}.`,
  holding: (cards: string[]) => `You hold ${listed(cards.map(cardName))}.`,
  contract: (company: Company, seat: number, bid: string) =>
    `${does(company, seat, "win")} the auction with ${bidName(bid)}.`,
  kitty: (cards: string[]) => `The kitty holds ${listed(cards.map(the))}.`,
  partner: (company: Company, seat: number) => `${does(company, seat, "turn")} out to be the partner.`,
  turnedUp: (company: Company, seat: number, card: string) =>
    `${who(company, company.seats.length + seat)} turns up ${the(card)}.`,
  undone: "Move taken back.",
};
