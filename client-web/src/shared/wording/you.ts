import { counted, isolated, listed, PRODUCT } from "./controls";

const called = (name: string | null) => (name ? isolated(name) : "someone with no name yet");

export const returningWords = {
  pick: "Which are you?",
  pickHelp: "Someone here is asked whether it is really you. You then have your own place back.",
  nobodyElse: "Nobody else has a place here.",
  namesake: (name: string) => `${isolated(name)} is here already`,
  namesakeHelp: "If that is you, on another phone or browser, someone here can give you your own place back.",
  someoneElse: "I am someone else",
  waits: "Waiting to be let in.",
  claimWaits: (name: string) => `Waiting to be let in as ${isolated(name)}.`,
  screenWaits: "Waiting for this screen to be let in.",
  whoAnswers: {
    table: "The host or any player can let you in, with one tap.",
    club: "An organiser can let you in, with one tap. You can close this page and come back.",
  },
  whoVouches: {
    table: "Any player can let you in, with one tap. In the middle of a hand it is your partner, if they are here.",
    club: "An organiser can let you in, with one tap, and so can your other device. In a match, your partner can.",
    nobody: "Nobody else is here to say that it is you. Open the app on your other device, and allow it there.",
  },
  refused: "You have not been let in. Ask someone there, and try again in a minute.",
  back: "Back",
};

export const keyWords = {
  label: "Recovery key",
  missing: "Type the key, or open the file that you saved.",
  recover: "Come back in",
  open: "Open the saved file",
  notInFile: "There is no recovery key in that file.",
  wrong:
    "That is not a recovery key here. It may have been replaced. If it came with a club, use it at the club’s link.",
  why: "If you lose every device, a recovery key brings back your tables, clubs and History.",
  urge: "You are an organiser. If you lose this device, a recovery key lets you back in when nobody else can.",
  make: "Make a recovery key",
  have: "You have a recovery key. It cannot be shown again.",
  replace: {
    action: "Replace the key",
    question: "Replace your recovery key?",
    consequence: "The old key stops working, and you get a new one to keep.",
  },
  notKept: "You have not said that you kept your recovery key, and it cannot be shown again.",
  keepTitle: "Keep this key",
  keepHelp: "If you lose your phone, it lets you back in. Write it down or save it, and show it to nobody.",
  save: "Save as a file",
  kept: "I have kept it",
  file: "five-hundred-recovery-key.txt",
  fileText: (link: string, key: string) =>
    `${PRODUCT}\n${link}\n\nRecovery key: ${key}\n\nOpen the link and choose “I have the recovery key”. Anyone with this key can be you.\n`,
};

export const deviceWords = {
  add: "Add a device",
  otherBrowser: "Add your browser",
  addHelp: "Scan this, or open the link in your other browser. It gets your tables, clubs and History.",
  addText: `This link makes a device mine in ${PRODUCT}.`,
  addAlt: "QR code that adds a device",
  addLimit: "It works once, for ten minutes. Whoever opens it becomes you, so send it to nobody else.",
  lapsed: "That link has run out. Choose Add a device for another.",
  added: "The device has been added.",
  linkTitle: "Add this device",
  becomes: (name: string | null) => `This device will be ${called(name)}, with their tables, clubs and History.`,
  already: (name: string | null) => `This device is ${called(name)} already.`,
  use: "Use this device",
  holds: (name: string | null, things: string) => `This device is ${called(name)} now, with ${things}.`,
  bringHelp: (name: string | null) =>
    `If you bring that along, ${called(name)} gets all of it for good: your seats and cards, your clubs, and your other devices. Do so only if you made this link or key yourself.`,
  bring: "It is mine: bring everything",
  leave: {
    action: "Switch, and bring nothing",
    question: "Leave it all behind?",
    consequence: "This device loses what it has now. Only your other devices and your recovery key will still open it.",
  },
  stay: "Stay as I am",
  welcome: "This device is yours now.",
};

export const movingWords = {
  title: "To the public address",
  notShared: "This server has no public address just now.",
  unknown: "This browser has not played at the home address. Go back, and choose “That’s me” at your table or club.",
  back: "Go back",
};

export const youWords = {
  stranger: "The server keeps nothing about you. It will remember this browser once you join a table.",
  elsewhere: "Played here on another device? Choose Add a device there, on this page.",
  known: (name: string | null) => (name ? `You are ${isolated(name)} here.` : "The server remembers this browser."),
  things: (tables: number, clubs: number, matches: number) =>
    listed(
      [
        tables > 0 && counted(tables, "table"),
        clubs > 0 && counted(clubs, "club"),
        matches > 0 && counted(matches, "past match", "past matches"),
      ].filter((part) => part !== false),
    ) || "no table or club",
  kept: "What the server keeps",
  keptHelp: (things: string, passcode: boolean) =>
    `Your name, preferences and devices, with ${things}. It keeps any scores at today’s deals, and mistakes to try again.${passcode ? " It notes that you gave the passcode." : ""} It knows this browser by a cookie, and erases everything two years after your last visit.`,
  devices: "Your devices",
  thisDevice: "This device",
  lastUsed: (day: string) => `Last used ${day}`,
  signOut: (label: string, isLast: boolean) => ({
    action: "Sign out",
    question: `Sign out ${isolated(label)}?`,
    consequence: isLast
      ? "It is your only device, and you have no recovery key. You will lose your History, and someone will have to let you back into each table and club."
      : "It will no longer open your tables, clubs or History. If it was stolen, replace your recovery key too.",
  }),
  letIn: "Let in as you",
  letInBy: (by: string | null, when: string) => (by ? `By ${isolated(by)} · ${when}` : when),
  shutOut: {
    action: "Shut out",
    question: "Shut that device out?",
    consequence: "It loses your place there, and so does anyone whom it let in.",
  },
  forget: {
    action: "Forget me",
    question: "Erase all that the server keeps about you?",
    consequence:
      "Every device is signed out, you leave your tables and clubs, and your History goes. Results that others share keep only your name, and old backups are not changed. This cannot be undone.",
  },
  forgotten: "The server has forgotten you.",
};
