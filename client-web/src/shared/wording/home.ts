import { DAILY_HANDS, isFinished, type Measure } from "../model/daily";
import type { DailyScore } from "../protocol.gen";
import { signed } from "./game";
import { LEVEL_NAMES } from "./people";

/** "+120 against Expert" */
export const against = (score: number, measure: Measure) =>
  `${score ? signed(score) : "Level"} against ${LEVEL_NAMES[measure]}`;

const handOfDay = (hand: number) => `hand ${hand} of ${DAILY_HANDS}`;

export const homeWords = {
  tagline: "Australia’s card game, for two to six. No account, nothing to install.",
  create: "Create a table",
  createAction: "Create",
  createHelp: "You get a link to send to your friends. Bots can fill any seats left over.",
  join: "Join with a code",
  joinAction: "Find the table",
  code: "Table code",
  codeMissing: "Type the code that the host reads out.",
  playBots: "Play the bots",
  practice: "Practice",
  practiceOptions: "Bots and rules",
  practiceSummary: (bots: number, level: string, rules: string) =>
    `${bots} ${level} ${bots === 1 ? "bot" : "bots"} · ${rules}`,
  startPractice: "Deal",
  daily: "Today’s deals",
  dailySummary(day: DailyScore | undefined): string {
    if (!day) return "Four hands, the same for everyone";
    return isFinished(day) ? `Done: ${against(day.score, day.against)}` : `Carry on with ${handOfDay(day.hands + 1)}`;
  },
  finishEarlierDay: "Finish your last day’s deals",
  dealing: "Dealing today’s hands…",
  dealingHelp: "The first deal of a day can take half a minute.",
  notDealt: "The hands were not dealt.",
  mistakes: "Your mistakes",
  toRetry: (count: number) => `${count} to retry`,
  startClub: "Start a club",
  yourClubs: "Your clubs",
  deletedClub: "Deleted. Tap to bring it back.",
  yourTables: "Your tables",
  yourTurn: "Your turn",
  standings: {
    lobby: "In the lobby",
    finished: "Finished",
  },
  showAll: (count: number) => `Show all ${count}`,
  more: "More",
  howToPlay: "How to play",
  firstHand: "Play a first hand",
  tv: "Show on a TV",
  you: "You and your devices",
  history: "History",
  openRecord: "Open a record",
  preferences: "Preferences",
  fairBots:
    "The bots bid naturally, unless the table chooses club conventions. They never see hidden cards, and know only what a person in their seat would.",
};

export const passcodeWords = {
  title: "This server has a passcode",
  help: "Whoever runs it can tell you. You type it once, and friends who join by your link need none.",
  label: "Passcode",
  missing: "Type the passcode.",
  action: "Continue",
};

export const recordWords = {
  help: "A record is the file that a table’s menu downloads. Open one to step through its hands, with every card showing.",
  choose: "Choose a file",
  tooLarge: "A record may be 2 MiB at most.",
  repeated: (field: string) => `The field “${field.slice(0, 40)}” is given twice in one place.`,
  notRecord: "That file is in another program’s format. It has no hands.",
  isHistory: "That is an exported history, not a record. Import it under History.",
  noHands: "This record has no hands yet.",
};
