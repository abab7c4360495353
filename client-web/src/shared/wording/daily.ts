import { DAILY_HANDS, type Measure } from "../model/daily";
import { counted, isolated, PRODUCT } from "./controls";
import { signed } from "./game";
import { against } from "./home";
import { LEVEL_NAMES } from "./people";

const written = (date: string, style: Intl.DateTimeFormatOptions) =>
  new Date(date).toLocaleDateString(undefined, { ...style, timeZone: "UTC" });

export const dayName = (date: string) => written(date, { dateStyle: "medium" });

export const dailyWords = {
  hand: "Hand",
  handOf: (hand: number) => `${hand} of ${DAILY_HANDS}`,
  handTitle: (hand: number) => `Hand ${hand} of ${DAILY_HANDS}`,
  score: "Score",
  aim: (measure: Measure) => `Try to beat what ${LEVEL_NAMES[measure]} scored from your seat.`,
  dayDone: (score: number, measure: Measure) => `Your day: ${against(score, measure)}`,
  lastHand: (score: number) => `The last hand scored ${signed(score)}.`,
  allHands: "All hands",
  total: (score: number, measure: Measure, finished: number) =>
    `${against(score, measure)}${finished < DAILY_HANDS ? " so far" : ""}`,
  noneYet: "No hand has been finished yet.",
  how: (measure: Measure) =>
    `${LEVEL_NAMES[measure]} played each hand from your seat, with the same bots. Net points are your side’s less the other side’s, and you score the difference between yours and ${LEVEL_NAMES[measure]}’s.`,
  standsIn: "Expert was not available when this day was dealt, so everyone is measured against Standard.",
  scouting: "Someone could scout the deals in another browser, so the scores are on trust.",
  boardOf: (club: string) => `Board of ${isolated(club)}`,
  shareTitle: "Share your day",
  shareLabel: "Your score, as a line of text",
  shareHelp: "It says nothing about any hand.",
  shareLine: (date: string, score: number, measure: Measure, site: string) =>
    `${PRODUCT}, the deals of ${dayName(date)}: ${against(score, measure)}. ${site}`,
  copied: "Copied.",
  copyByHand: "The line is selected. Press and hold it to copy.",
};

export const boardWords = {
  title: "Daily board",
  earlier: "The day before",
  later: "The day after",
  day: (measure: Measure) => `The day, against ${LEVEL_NAMES[measure]}`,
  month: (date: string, measure: Measure) => `${written(date, { month: "long" })}, against ${LEVEL_NAMES[measure]}`,
  dayHeads: ["Name", "Hands", "Score"],
  monthHeads: ["Name", "Days", "Average"],
  nobody: "Nobody in the club has played these deals.",
  hidden: (finished: number) =>
    finished === 0
      ? "Scores show only for hands that you have finished."
      : `These scores cover only the ${finished === 1 ? "hand" : `${finished} hands`} that you have finished.`,
  play: "Play these deals",
  byHand: "Hand by hand",
  tapToReview: "Tap a name to step through their play.",
  partner: "partner",
  opponents: "opponents",
  monthHelp:
    "The month ranks by average score a day. A day shows once you have finished it or it has closed. A hand left unplayed then counts as the club’s lowest on it, or as 0 if that is lower.",
};

export const plotWords = {
  title: "Today’s deals, against Expert",
  label: (scores: number[]) =>
    `Your score on ${scores.length === 1 ? "your latest day" : "each of your latest days"}: ${scores.map(signed).join(", ")}`,
  day: "Latest day",
  average: (days: number) => (days === 1 ? "Average so far" : `Average of your last ${days}`),
  help: "Expert had the same cards, so most of the luck is taken out.",
  none: "No day has been finished against Expert yet.",
  leftOut: (days: number) => `Left out: ${counted(days, "day")} against Standard.`,
};
