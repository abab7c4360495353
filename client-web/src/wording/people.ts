import type { Level } from "../levels";
import { isolated, listOfNames } from "./controls";

export const LEVEL_NAMES: Record<Level, string> = { easy: "Easy", standard: "Standard", expert: "Expert" };

export const LEVEL_HELP: Record<Level, string> = {
  easy: "Makes a beginner’s mistakes.",
  standard: "Plays a sound, steady game.",
  expert: "Weighs each move against many ways that the unseen cards could lie.",
};

export const peopleWords = {
  title: "People",
  seats: "Seats",
  free: "Free seat",
  seat: (seat: number) => `Seat ${seat + 1}`,
  team: (side: number) => `Team ${side + 1}`,
  watching: "Watching",
  you: "you",
  host: "host",
  actingHost: "acting host",
  away: "away",
  covered: "bot covering",
  newDevice: "new device today",
  promised: "plays from the next hand",
  bot: (level: Level) => `${LEVEL_NAMES[level]} bot`,
  wins: (count: number) => (count === 1 ? "1 win" : `${count} wins`),
  level: "Bot level",
  sit: "Sit here",
  addBot: (level: Level) => `Add ${level === "standard" ? "a" : "an"} ${LEVEL_NAMES[level]} bot`,
  removeBot: "Remove this bot",
  swap: "Swap seats with",
  stand: "Stand up and watch",
  standOther: "Move to the watchers",
  rename: "Change name",
  renameAction: "Save",
  makeHost: "Make host",
  askBotSeat: "Ask for this seat",
  giveSeat: "Give them a seat",
  unpromise: "Keep the bot in that seat",
  takeBotSeat: "Take this seat",
  askOwnSeat: "This is my seat: ask for it back",
  coverSelf: "Let a bot play for me",
  cover: (name: string) => `Let a bot play for ${isolated(name)}`,
  uncover: "Stop the bot",
  betweenHands: "Seats change only between hands.",
  hostOnly: "The host can move people and bots.",
  remove: (name: string) => ({
    action: "Remove from the table",
    question: `Remove ${isolated(name)}?`,
    consequence: "In a match, a bot takes their seat. Lock the table to keep them from joining again.",
  }),
};

export const attentionWords = {
  label: "Table notice",
  asksBotSeat: (asker: string, bot: string) => `${isolated(asker)} asks for ${bot}’s seat.`,
  asksOwnSeat: (asker: string, holder: string) =>
    `${isolated(asker)} wants ${isolated(holder)}’s seat and cards. Is it really them?`,
  knocks: (name: string) => `${isolated(name)} is knocking, and asks to be let in.`,
  asksUndo: (asker: string) => `${isolated(asker)} asks to take their last move back.`,
  undoWaits: (asker: string, awaited: string[]) =>
    `${isolated(asker)} asks to take a move back. Waiting for ${listOfNames(awaited)}.`,
  myUndoWaits: (awaited: string[]) => `Waiting for ${listOfNames(awaited)} to allow your take-back.`,
  mayReclaim: "For a day, the old device can take it back.",
  noted: "OK",
  allow: "Allow",
  refuse: "Refuse",
  asked: "Waiting for the host to answer.",
  hostAway: (wait: string) => `The host is away. After ${wait}, another player can answer.`,
  nobodyToAsk: (holder: string, wait: string) =>
    `The seat is yours once ${isolated(holder)} has been away for ${wait}.`,
  askedSelf: "You are running the table, and nobody can allow their own request.",
  approved: "The seat is yours when this hand ends.",
  lapsed: "Your request is closed, and the seat has not changed hands.",
  withdraw: "Withdraw",
  covered: "A bot is playing for you.",
  takeOver: "Take over",
  away: (name: string) => `${isolated(name)} is away.`,
  idle: (name: string) => `${isolated(name)} has not moved for a while.`,
  nudge: "Still there? The table is waiting for you, and may go on without you.",
  cover: "Let a bot play",
  watching: "You are watching.",
  areYou: (name: string) => `Are you ${isolated(name)}?`,
  stillConnected: (name: string) =>
    `Are you ${isolated(name)}? Close the table in your other browser, and you can ask for your seat here.`,
  notMe: "Not me",
  askBotSeat: "Ask for a bot’s seat",
  askBack: "Ask for my seat",
  sit: "Take a seat",
  findSeat: "Ask for a seat",
  nowActing: "The host is away, so you are acting as host.",
};
