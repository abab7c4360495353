import type { PRESETS, Rules } from "../protocol.gen";

export const PRESET_WORDS: Record<keyof typeof PRESETS, [name: string, help: string]> = {
  classic: ["Classic", "The game as most Australian families play it."],
  australian_club: [
    "Australian club",
    "Sixes are indications, the joker has tighter limits, and both misères rank lower.",
  ],
  american: ["American", "One bid each, a kitty of five when four play, and the first to 500 wins."],
  new_zealand: ["New Zealand", "The clubs’ game: four hands, no misère, and the bidder has the last word."],
  minnesota: ["Minnesota", "One bid each, with inkles and a kitty of five when four play."],
};

interface OptionWords<Value> {
  label: string;
  values: [value: Value, name: string, sentence: string | ((rules: Rules) => string)][];
  /** For a number that may be typed as well. */
  other?: { min: number; max: number; step: number; sentence: (rules: Rules) => string };
}

const target = ({ target }: Rules) => `A side wins at ${target}, and loses at −${target}.`;
const length = ({ hands }: Rules) =>
  `The highest score wins after ${hands === 1 ? "one hand" : `${hands} hands`}, not counting any that are thrown in.`;
const worth =
  (name: string) =>
  <Value extends number>(value: Value): [Value, string, string] => [value, String(value), `${name} is worth ${value}.`];

export const OPTION_WORDS: { [Name in keyof Rules]: OptionWords<Rules[Name]> } = {
  players: {
    label: "Players",
    values: [
      [2, "2", "Two play, each with a hand and a row of cards on the table. There is no misère."],
      [3, "3", "Three play, each for themselves, with 33 cards."],
      [4, "4", "Four play in two teams, partners facing each other."],
      [5, "5", "Five play with 53 cards, and the bidder may call a card to find a secret partner."],
      [6, "6", "Six play, with 63 cards."],
    ],
  },
  pairs: {
    label: "Teams",
    values: [
      [false, "Two teams", "There are two teams of three, sitting alternately."],
      [true, "Three pairs", "There are three pairs, partners facing each other."],
    ],
  },
  hands: {
    label: "Number of hands",
    values: [
      [null, "Any", "There is no set number of hands."],
      [4, "4", length],
      [6, "6", length],
      [8, "8", length],
    ],
    other: { min: 1, max: 100, step: 1, sentence: length },
  },
  target: {
    label: "Target",
    values: [
      [300, "300", target],
      [500, "500", target],
      [1000, "1000", target],
      [null, "None", "No score ends the match early."],
    ],
    other: { min: 100, max: 5000, step: 10, sentence: target },
  },
  kitty: {
    label: "Kitty",
    values: [
      [3, "3 cards", "The bidder picks up three cards and puts three down."],
      [5, "5 cards", "The black fours join the pack, making 45 cards and a kitty of five."],
    ],
  },
  bidding: {
    label: "Bidding",
    values: [
      ["australian", "Round and round", "Bidding goes round until all but one have passed."],
      ["american", "One turn each", "Everyone bids or passes just once, the dealer last."],
      ["inkle", "Inkles", "Everyone has one turn. The first two may bid six, as a signal that cannot be the contract."],
      ["open", "Open", "You may bid again after passing. It ends when all the others pass in turn."],
      [
        "new_zealand",
        "New Zealand",
        "Bidding goes round. Changing what you bid in lets those who passed back in, and the highest bidder may raise once at the end.",
      ],
    ],
  },
  conventions: {
    label: "Conventions",
    values: [
      ["natural", "Natural", "Bids are natural: a six promises no particular card."],
      [
        "club",
        "Club",
        "Club conventions: 6 no trumps shows the joker, and a side’s opening six in a suit shows a bower or five trumps.",
      ],
    ],
  },
  all_pass: {
    label: "When all pass",
    values: [
      ["next_dealer", "Next dealer", "If nobody wins the auction, the deal moves on."],
      ["same_dealer", "Same dealer", "If nobody wins the auction, the same player deals again."],
      [
        "no_trump",
        "Play it",
        "If nobody wins the auction, the hand is played without trumps or the kitty, for 10 a trick.",
      ],
    ],
  },
  misere: {
    label: "Misère",
    values: [
      ["after_seven", "After a seven", "Misère may be bid once someone has bid seven; open misère at any time."],
      ["anytime", "Any time", "Misère may be bid without an earlier seven."],
      ["off", "Never", "There is no misère or open misère."],
    ],
  },
  misere_value: { label: "Misère is worth", values: ([210, 230, 250] as const).map(worth("Misère")) },
  open_misere_value: {
    label: "Open misère is worth",
    values: ([330, 430, 500, 520] as const).map(worth("Open misère")),
  },
  misere_rank: {
    label: "Misère outbids",
    values: [
      [
        "by_value",
        "Bids worth less",
        ({ misere_value }) => `Misère ranks by its ${misere_value} points among the other bids.`,
      ],
      ["below_eight", "7 no trumps", "Misère beats every bid of seven, and any eight beats it."],
    ],
  },
  open_misere_rank: {
    label: "Open misère outbids",
    values: [
      ["above_ten_diamonds", "10 diamonds", "Open misère ranks between 10 diamonds and 10 hearts."],
      ["above_ten_hearts", "10 hearts", "Only 10 no trumps beats open misère."],
      ["highest", "Everything", "Nothing beats open misère."],
      [
        "by_value",
        "Bids worth no more",
        ({ open_misere_value }) => `Open misère ranks by its ${open_misere_value} points among the other bids.`,
      ],
    ],
  },
  name_joker: {
    label: "Naming the joker",
    values: [
      [false, "When led", "With no trumps, the joker has no suit until it is led."],
      [true, "Before play too", "With no trumps, the bidder may give the joker a suit before the first lead."],
    ],
  },
  strict_joker: {
    label: "Joker limits",
    values: [
      [false, "Free", "With no trumps, a led joker may call for any suit."],
      [
        true,
        "Strict",
        "With no trumps, a led joker must call for a suit not yet led, unless there is nothing else to lead; in any misère you must play it when you cannot follow.",
      ],
    ],
  },
  defenders: {
    label: "Defenders’ tricks score",
    values: [
      ["always", "Always", "Defenders score 10 for each trick."],
      ["when_set", "If the bid fails", "Defenders score 10 a trick only when the contract fails."],
      ["never", "Never", "Defenders score nothing for their tricks."],
    ],
  },
  failed_bid: {
    label: "A failed bid",
    values: [
      ["subtract", "Costs the bidders", "Bidders who fail lose the bid’s value."],
      ["to_defenders", "Pays the defenders", "Bidders who fail lose nothing, and the defenders score the bid’s value."],
    ],
  },
  slam: {
    label: "Slam",
    values: [
      [true, "At least 250", "Taking all ten tricks is worth at least 250."],
      [false, "Just the bid", "Taking all ten tricks is worth just the bid."],
    ],
  },
  to_win: {
    label: "Must bid to win",
    values: [
      [
        "bid_capped",
        "Yes, and stop short",
        ({ target }) =>
          `You reach the target only by making a contract: defenders’ points stop at ${(target ?? 0) - 10}.`,
      ],
      ["bid", "Yes", "Defenders’ points can pass the target, but a side wins only by making a contract."],
      ["points", "No", ({ target }) => `Reaching ${target} wins, even on defenders’ points.`],
    ],
  },
};

export const ruleWords = {
  preset: "Start from",
  house: "House rules",
  named: (preset: string) => `${preset} rules`,
  differences: "How this differs from the classic game for four:",
  same: "The other rules",
  all: "Every rule",
  more: "More rules",
  other: (label: string) => `${label}: another number`,
  otherShort: "Other",
  range: (min: number, max: number, step: number) =>
    `Give a number from ${min} to ${max}${step > 1 ? `, in steps of ${step}` : ""}.`,
  save: "Use these rules",
};
