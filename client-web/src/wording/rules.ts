import type { PRESETS, Rules } from "../protocol.gen";

export const PRESET_WORDS: Record<keyof typeof PRESETS, [name: string, help: string]> = {
  classic: ["Classic", "The game as most Australian families play it."],
  australian_club: ["Australian club", "Tighter limits on the joker, and both misères rank lower."],
  american: ["American", "One bid each, a bigger kitty for four, and the first to 500 wins."],
};

type OptionWords<Value> = { label: string; values: [value: Value, name: string, sentence: string][] };

export const OPTION_WORDS: { [Name in keyof Rules]: OptionWords<Rules[Name]> } = {
  players: {
    label: "Players",
    values: [
      [3, "3", "Three play, each for themselves, with 33 cards."],
      [4, "4", "Four play in two teams, partners facing each other."],
      [5, "5", "Five play with 53 cards, and the bidder may call a card to find a secret partner."],
      [6, "6", "Six play in two teams of three, with 63 cards."],
    ],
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
  misere_rank: {
    label: "Misère outbids",
    values: [
      ["by_value", "8 spades", "Misère ranks by its 250 points, between 8 spades and 8 clubs."],
      ["below_eight", "7 no trumps", "Misère beats every bid of seven, and any eight beats it."],
    ],
  },
  open_misere_rank: {
    label: "Open misère outbids",
    values: [
      ["above_ten_diamonds", "10 diamonds", "Open misère ranks between 10 diamonds and 10 hearts."],
      ["above_ten_hearts", "10 hearts", "Only 10 no trumps beats open misère."],
      ["highest", "Everything", "Nothing beats open misère."],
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
        "With no trumps, a led joker must call for a suit not yet led, except on the last trick; in misère you must play it when you cannot follow.",
      ],
    ],
  },
  to_win: {
    label: "Must bid to win",
    values: [
      ["bid_capped", "Yes, stop at 490", "You win only by making a contract, and defenders’ points stop at 490."],
      ["bid", "Yes", "Defenders’ points can pass 500, but you win only by making a contract."],
      ["points", "No", "Reaching 500 wins, even on defenders’ points."],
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
  save: "Use these rules",
};
