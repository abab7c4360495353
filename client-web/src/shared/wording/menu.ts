import { today } from "./controls";

export const menuWords = {
  title: "Menu",
  rules: "Rules in force",
  club: "The club",
  standings: "Standings",
  foundClub: "Start a club with these people",
  addDevice: "Add a device",
  thatsMe: "I was here before",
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
  callOff: {
    action: "Call the match off",
    question: "Call the match off?",
    consequence: "It ends with no winner, if your opponents agree.",
  },
  leave: (inRound: boolean) => ({
    action: "Leave the table",
    question: "Leave the table?",
    consequence: inRound
      ? "A bot takes your seat, and you are left out of later rounds."
      : "You give up your place for good. To come back later, use Home instead.",
  }),
};

export const preferenceWords = {
  title: "Preferences",
  theme: "Theme",
  themes: { system: "Automatic", light: "Light", dark: "Dark" },
  trickStays: "A finished trick stays",
  stays: { brief: "Briefly", long: "Longer", tap: "Until I tap" },
  groups: { seeing: "Seeing", playing: "Playing", hearing: "Sound" },
  switches: {
    largePrint: ["Large print", "Bigger text, bids and cards, with your hand in two rows."],
    fourColour: ["Four-colour suits", "Green clubs and blue diamonds."],
    faces: ["Animal faces", "Otherwise everyone has an initial."],
    motion: ["Motion", "Cards fly. They never do if this device is set to reduce motion."],
    moments: ["Celebrations", "A stamp, a tune and gum leaves when a contract is decided."],
    oneTap: ["One tap plays a card", "Otherwise the first tap lifts it and the second plays it."],
    drag: ["Drag to play", "Slide a card up to the table."],
    suggestedBid: ["Suggested bid", "In practice only. It marks the match as assisted."],
    tableSounds: ["Table sounds", "Cards being dealt, played and gathered."],
    spokenBids: ["Spoken bids", "In this device’s own voice."],
    sound: [
      "Sound on your turn",
      "A short chime. With this on, an iPhone makes sound even on silent, and may pause your music.",
    ],
    buzz: ["Buzz on your turn", "On phones that allow it."],
  },
} as const;
