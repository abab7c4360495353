import { today } from "./controls";

export const menuWords = {
  title: "Menu",
  rules: "Rules in force",
  move: "Move to another device",
  moveHelp: "Scan this with the other device. Whoever opens it gets your seat.",
  moveLimit: "It works once, for ten minutes.",
  moveText: "My seat at the table",
  moveAlt: "QR code that moves your seat",
  download: "Download the record",
  downloadEarlier: (match: number) => `Match ${match}`,
  earlier: "Records of earlier matches",
  recordFile: (match: number) => `five-hundred-${today()}-match-${match}.json`,
  nothingToDownload: "No hand was finished in that match.",
  home: "Home (keeps your seat)",
  concede: {
    action: "Concede",
    question: "Concede the match?",
    consequence: "The match ends now, and your side loses.",
  },
  end: {
    action: "End the match",
    question: "End the match?",
    consequence: "The match ends now for everyone, with no winner.",
  },
  leave: {
    action: "Leave the table",
    question: "Leave the table?",
    consequence: "You give up your place for good. To come back later, use Home instead.",
  },
};

export const settingWords = {
  pace: "Bots’ pace",
  paces: { relaxed: "Relaxed", brisk: "Brisk", instant: "Instant" },
  autoDeal: "Deal automatically",
  autoDealHelp: "The next hand is dealt after a pause, without the host.",
  clock: "Turn clock",
  clockHelp: "When time runs out, a bot makes that move.",
  noClock: "None",
  idle: "Wait for a slow player",
  idleHelp: "After this, the others can let a bot play for them, or deal without the host.",
  forEver: "For ever",
  takeBacks: "Take-backs",
  takeBacksHelp: "A player may take a move back if the opponents agree.",
  hostAway: "Wait for an absent host",
  hostAwayHelp: "After this, another player acts as host until the host is back.",
  lock: "Lock the table",
  lockHelp: "Anyone new must knock, and sees nothing until you let them in.",
  duration: (seconds: number) => (seconds % 60 ? `${seconds} s` : `${seconds / 60} min`),
  clockIs: (duration: string) => `Each turn has ${duration}.`,
};

export const preferenceWords = {
  title: "Preferences",
  theme: "Theme",
  themes: { system: "Automatic", light: "Light", dark: "Dark" },
  switches: {
    largePrint: ["Large print", "Bigger text and card faces."],
    fourColour: ["Four-colour suits", "Green clubs and blue diamonds."],
    oneTap: ["One tap plays a card", "Otherwise the first tap lifts it and the second plays it."],
    sound: ["Sound on your turn", "A short chime."],
    buzz: ["Buzz on your turn", "On phones that allow it."],
    suggestedBid: ["Suggested bid", "In practice only. It marks the match as assisted."],
  },
} as const;
