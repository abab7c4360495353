import type { Level } from "../levels";
import { isolated } from "./controls";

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
  allow: "Allow",
  refuse: "Refuse",
  asked: "Waiting for the host to answer.",
  hostAway: (wait: string) => `The host is away. After ${wait}, another player can answer.`,
  askedSelf: "You are running the table, and nobody can allow their own request.",
  approved: "The seat is yours when this hand ends.",
  lapsed: "Your request is closed, and the seat has not changed hands.",
  withdraw: "Withdraw",
  covered: "A bot is playing for you.",
  takeOver: "Take over",
  away: (name: string) => `${isolated(name)} is away.`,
  cover: "Let a bot play",
  watching: "You are watching.",
  areYou: (name: string) => `Are you ${isolated(name)}?`,
  askBack: "Ask for my seat",
  sit: "Take a seat",
  findSeat: "Ask for a seat",
  nowActing: "The host is away, so you are acting as host.",
};
