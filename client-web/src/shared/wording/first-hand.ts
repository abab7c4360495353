import type { Suit } from "../model/notation";
import { SUIT_NAMES } from "./cards";
import { isolated } from "./controls";

const [WOMBAT, KOOKA, GALAH] = ["Wombat", "Kooka", "Galah"].map(isolated);

interface Lesson {
  ask: string;
  /** After a move that is allowed, but is not the one. The right one is then marked. */
  help: string;
  /** It is marked from the start. */
  shown?: true;
}

export const firstHandWords = {
  coach: "Coach",
  opening: [
    `You and ${KOOKA}, opposite, are a team. Each of you four has ten cards, so there will be ten tricks to win.`,
    "First comes an auction. A bid is a promise to win so many tricks, and it names the trumps: the suit that beats the others.",
  ],
  bidding: "The others take their turns. Once you pass, you are out of the auction.",
  playing: "Each player adds a card, clockwise.",
  /** By the learner's move. */
  lessons: {
    "bid 7H": {
      ask: `${GALAH} bid 6 spades. You are strong in hearts, and ${KOOKA} will help. Tap 7 hearts, then tap it again.`,
      help: "That is allowed, but hearts are your best suit, and seven tricks is about right. Bid 7 hearts.",
      shown: true,
    },
    "discard C7 C6 C5": {
      ask: "7 hearts is the contract, and the three spare cards, the kitty, are yours. Discard your three weak clubs.",
      help: "Keep your trumps and aces. With no clubs left, you can trump them. Tap a card to put it back.",
    },
    "play SA": {
      ask: "You lead the first trick. Aces are high: tap the ace of spades, then tap it again.",
      help: "You may lead anything, but start with the ace of spades.",
      shown: true,
    },
    "play HJ": {
      ask: "Now draw out their trumps. The jack of trumps, the right bower, outranks even the ace. Lead it.",
      help: "Hearts are trumps, so the right bower is the jack of hearts.",
    },
    "play D5": {
      ask: "Diamonds were led. You must follow suit if you can. Which of your cards is a diamond?",
      help: "Play the 5 of diamonds.",
    },
    "play H6": {
      ask: "Clubs were led, and you have none, so you may play anything. Win the trick as cheaply as you can.",
      help: "Any trump beats any club, so your lowest heart will do.",
    },
    "play DJ": {
      ask: "The joker and the right bower are gone. Lead the best trump that is left.",
      help: "It is the left bower: the other jack of the trumps’ colour, here the jack of diamonds.",
    },
    "play HA": {
      ask: "One trump is still out against you. Lead your highest to catch it.",
      help: "After the joker and the bowers comes the ace of hearts.",
    },
    "play S8": {
      ask: "Nobody else has a trump now, so yours will win whenever you like. Give up your lowest spade first.",
      help: "Lead the 8 of spades.",
    },
    "play S9": { ask: "Spades were led. Follow suit.", help: "Play the 9 of spades." },
    "play H8": {
      ask: "Spades again, and now you have none. Ruff with your lower trump.",
      help: "The 8 of hearts is enough.",
    },
    "play H9": { ask: "You have six tricks, and need seven. Lead your last trump.", help: "Play the 9 of hearts." },
  } as Record<string, Lesson>,
  /** After each trick. */
  tricks: [
    "Everyone followed suit, and the highest spade takes the trick. Its winner leads next.",
    `Only one card beats the right bower, and ${WOMBAT} had it: the joker, the best trump of all.`,
    `${KOOKA}’s ace wins. Your partner’s tricks count towards your seven.`,
    "A trump on another suit’s lead is called a ruff. Even the six beats the jack of clubs.",
    "The left bower counts as a heart, so the others had to follow with hearts.",
    "Two players had no hearts, and threw away low cards. A card of another suit never wins, unless it is a trump.",
    "You can afford that one. You have five tricks, and two sure trumps.",
    `${GALAH} wins again, and leads.`,
    "Another ruff, and the sixth trick.",
    "Seven tricks: the contract is made.",
  ],
  score:
    "7 hearts scores 200, and with six tricks you would have lost 200. Defenders get 10 a trick. Bid your way to 500 to win.",
  mustFollow: (led: Suit) => `You have ${SUIT_NAMES[led]}, so you must play one.`,
  leftBower: "That jack is the left bower. It counts as a heart, not a diamond, for the whole hand.",
  tooLow: "A bid must be worth more than the last one. Bid 7 hearts.",
  tooSoon: "Misère, a promise to lose every trick, must wait for a bid of seven. Bid 7 hearts.",
  practise: "Play against bots",
  leave: "Leave the lesson",
};
