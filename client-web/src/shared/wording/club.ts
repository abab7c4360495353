import type { NightListed } from "../protocol.gen";
import { counted, isolated, listed, PRODUCT, today } from "./controls";
import { points, signed } from "./game";
import { lobbyWords } from "./table";

/** Duplicate's points can be fractions. */
export const figure = (value: number) => points(Math.round(value * 10) / 10);

export const dateOf = (seconds: number) =>
  new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "long" });

export const foundingWords = {
  help: "One lasting link for a family or a club. It knows everyone by name, keeps the tally, and runs a card night for any number.",
  bringing: "Everyone at this table joins, and this match is the first in the tally.",
  title: "The club’s name",
  titleMissing: "Type a name for the club, such as Sunday cards.",
  action: "Start the club",
};

export const inviteWords = {
  ...lobbyWords,
  invitation: `Come and join our ${PRODUCT} club.`,
  codeLabel: "Club code",
  tvHelp: (site: string) => `To show the standings on a TV, open ${isolated(`${site}/tv`)} there and type the code.`,
  locked: "The club is locked, so anyone new must knock.",
};

export const clubWords = {
  menu: "Club menu",
  startTable: "Start a table",
  joinTable: (host: string) => `Join ${isolated(host)}’s table`,
  startNight: "Card night",
  season: "Season",
  ledger: "Ledger",
  invite: "Invite",
  tables: "Tables",
  yourSeat: "Your seat",
  status: { lobby: "Waiting to start", playing: "In play", finished: "Finished" },
  freeSeats: (count: number) => counted(count, "seat free", "seats free"),
  here: (count: number) => `Here now (${count})`,
  away: (count: number) => `Everyone else (${count})`,
  you: "You",
  organiser: "Organiser",
  record: (won: number, played: number) => `Won ${won} of ${played}`,
  news: "News",
  former: "A former member",
  marked: ({ name, former }: { name: string; former: boolean }) => `${isolated(name)}${former ? " (former)" : ""}`,
  bot: "Bot",
  screens: (count: number) => `Shown on ${count === 1 ? "a TV" : `${count} TVs`}.`,
  showOnTv: "Show on a TV",
  addMember: "Add someone by name",
  addMemberHelp: "You can then type in their tally, and they can choose That’s me at the club’s link.",
  theirName: "Their name",
  add: "Add",
  renameClub: "Rename the club",
  save: "Save",
  lock: "Lock the club",
  lockHelp: "Anyone new must knock, and an organiser lets them in.",
  leave: {
    action: "Leave the club",
    question: "Leave the club?",
    consequence: "None of your devices will open it or its tables. Your results stay, as a former member’s.",
  },
  delete: {
    action: "Delete the club",
    question: "Delete the club?",
    consequence:
      "It closes for everyone, with its tables. For 30 days, any organiser can bring it back from the home page.",
  },
};

export const memberWords = {
  nothingPlayed: "No match played this season.",
  rename: "Change name",
  makeOrganiser: "Make an organiser",
  standDown: "Stop being an organiser",
  signOut: (name: string) => ({
    action: "Sign out everywhere",
    question: `Sign ${isolated(name)} out on every device?`,
    consequence: "For a lost or stolen phone. They keep their wins, and come back by That’s me at the club’s link.",
  }),
  earlier: "Type in an earlier tally",
  earlierHelp: "From before the club. It is added to this season, in place of any that was typed before.",
  played: "Matches played",
  won: "Matches won",
  notNumbers: "Type two whole numbers, such as 40 and 23.",
  merge: "Merge with another member",
  mergeHelp: (name: string) => `Who is ${isolated(name)} really? That name is kept, with the wins and devices of both.`,
  mergeInto: (double: string, kept: string) => ({
    action: "Merge",
    question: `Merge ${isolated(double)} into ${isolated(kept)}?`,
    consequence: `${isolated(kept)} gets the wins and devices of both. This cannot be undone.`,
  }),
  nobodyElse: "The club has nobody else at present.",
  formerHelp: (name: string) => `Or has ${isolated(name)} joined again, after leaving as one of these?`,
  mergeFormer: (former: string, kept: string) => ({
    action: "Merge",
    question: `Give ${isolated(kept)} the results of the former ${isolated(former)}?`,
    consequence: "The two become one member in every standing. This cannot be undone.",
  }),
  remove: (name: string) => ({
    action: "Remove from the club",
    question: `Remove ${isolated(name)}?`,
    consequence:
      "They lose the club and its tables, and so does any device that they let in. Lock the club too, or they can join afresh from another browser.",
  }),
};

export const nightWords = {
  title: "Card night",
  help: "Everyone is seated, with bots in any gaps. Phones go to their tables by themselves.",
  rounds: "Rounds",
  hands: "Hands in a round",
  partners: "Partners",
  changing: "Changing",
  fixed: "Fixed pairs",
  pairHelp: "Tap two people to pair them. Anyone left over is paired by lot.",
  split: "Split",
  duplicate: "Duplicate",
  duplicateHelp: "Every table plays the same deals, so luck counts for less. It needs two tables.",
  rules: (name: string) => `${name}, pace and bots`,
  who: (count: number) => `Who plays (${count})`,
  start: (people: number, tables: number) =>
    `Seat ${counted(people, "person", "people")} at ${counted(tables, "table")}`,
  round: (round: number, rounds: number) => `Round ${round} of ${rounds}`,
  roundOver: (round: number, rounds: number) => `Round ${round} of ${rounds} is over`,
  wins: (marked: string[]) =>
    marked.length ? `${listed(marked)} ${marked.length > 1 ? "win" : "wins"} the night!` : "The night is over",
  toMyTable: "Go to your table",
  takeSeatBack: "Take your seat back",
  countMeIn: (round: number) => `Count me in for round ${round}`,
  countedIn: (round: number) => `You are in for round ${round}, and will be called to your table.`,
  onlyWatching: "I am only watching",
  addRound: "Add a round",
  roundsNow: (rounds: number) => `The night now has ${rounds} rounds.`,
  oneMore: "One more round",
  oneMoreHelp: "Its points are added to tonight’s, so the winner may change.",
  allResults: "Results and deals",
  missed: "A missed round counts as the lowest score in it, or as 0 if that is lower.",
  next: "Start the next round",
  waiting: "Waiting for an organiser to start the next round.",
  unattended: "No organiser is here, so any player can run the night.",
  standings: "Standings",
  heldBack: "A round’s points are added when every table has finished it.",
  place: "Place",
  name: "Name",
  played: "Rounds",
  points: "Points",
  table: (number: number) => `Table ${number}`,
  against: " v ",
  progress: (played: number, hands: number) => `Hand ${Math.min(played + 1, hands)} of ${hands}`,
  finished: "Finished",
  watch: "Watch",
  endTable: (number: number) => ({
    action: "Call time",
    question: `End the round at table ${number}?`,
    consequence: "A hand that has been bid for is finished first, by bots if it stalls.",
  }),
  endNight: {
    action: "End the night now",
    question: "End the night?",
    consequence: "Any hand that has been bid for is finished, and then the points decide the winner.",
  },
  attendance: "Next round",
  attendances: { playing: "Play", sitting_out: "Sit it out", left: "Leave" },
  nextUp: { playing: "Plays next round", sitting_out: "Sits the next round out", left: "Not playing" },
  deals: (round: number) => `Round ${round}’s deals`,
  results: (round: number) => `Round ${round}’s results`,
  deal: (number: number) => `Deal ${number}`,
  workingHelp: "Your margin on a deal, less the average margin made with the same cards, is your points.",
  working: (margin: number, average: number, earned: number) =>
    `Margin ${figure(margin)}, average ${figure(average)}: ${signed(Math.round(earned * 10) / 10)} ${figure(Math.abs(earned)) === "1" ? "point" : "points"}`,
  page: (page: number, pages: number) => `Page ${page} of ${pages}`,
  nothingYet: "No hand was finished.",
  scanToJoin: "Scan to join the club",
};

export const seasonWords = {
  ladder: "Ladder",
  rule: "Each night gives you a point for playing, and one for each person who finished below you.",
  noLadder: "The ladder begins once a card night has finished.",
  nights: "Nights",
  won: "Won",
  print: "Print",
  after: (nights: number) => `Ladder after ${counted(nights, "night")}`,
  nightOf: (began: number) => `Card night, ${dateOf(began)}`,
  wonBy: (marked: string[]) => (marked.length ? `Won by ${listed(marked)}` : "No winner"),
  underWay: "Under way",
  shape: ({ people, rounds, hands, duplicate, fixed_pairs }: NightListed) =>
    [
      counted(people, "person", "people"),
      `${counted(rounds, "round")} of ${counted(hands, "hand")}`,
      fixed_pairs && "fixed pairs",
      duplicate && "duplicate",
    ]
      .filter(Boolean)
      .join(" · "),
  round: (round: number) => `Round ${round}`,
  roundHead: (round: number) => `R${round}`,
  brackets: "That score is shown in brackets.",
};

export const ledgerWords = {
  title: "Ledger",
  season: "Season",
  seasonName: (title: string | null, number: number) => title ?? `Season ${number}`,
  show: "Show",
  views: { people: "People", pairs: "Pairs", rivals: "Rivals", matches: "Matches" },
  empty: "No match has been finished yet. Every one that is played at the club’s tables will be here.",
  wins: "Wins",
  name: "Name",
  won: "Won",
  lost: "Lost",
  played: "Played",
  share: "Rate",
  contracts: "Contracts",
  made: "Made",
  bid: "Bid",
  assisted: "Assisted, counted apart",
  partnerships: "Partnerships",
  pair: (marked: string[]) => marked.join(" & "),
  headToHead: "Head to head",
  whose: "Whose matches",
  against: "Against",
  none: "None yet.",
  plot: "Wins over time",
  plotAlt: (lines: string[]) => `Wins over time: ${lines.join(", ")}.`,
  older: "Show older matches",
  match: (number: number) => `Match ${number}`,
  beat: (winners: string, losers: string) => (losers ? `${winners} beat ${losers}` : `A tie: ${winners}`),
  noResult: (everyone: string) => `No result: ${everyone}`,
  withHelp: "Assisted",
  helped: (sides: string[]) => `${listed(sides)} had help, so a win does not count for them, but a loss does.`,
  countsFor: (marked: string[]) => (marked.length ? `It counts for ${listed(marked)}.` : "It counts for nobody."),
  countRule: "A match counts for members who were dealt at least half its hands.",
  seasonFrom: (name: string, began: number) => `${isolated(name)}, from ${dateOf(began)}`,
  struck: "Struck out",
  inRound: (round: number) => `Round ${round}`,
  noContract: "No contract",
  contract: (name: string, bid: string) => `${isolated(name)}, ${bid}`,
  outcome: (made: boolean, tricks: number) => `${made ? "Made" : "Set"}, with ${counted(tricks, "trick")}`,
  strike: (inRound: boolean) => ({
    action: "Strike out",
    question: "Strike this match out?",
    consequence: `It stays in the list and counts for nothing${inRound ? ", so its players have missed that round" : ""}. You can restore it.`,
  }),
  restore: "Restore this match",
  export: "Export for a spreadsheet",
  exporting: "Fetching the ledger…",
  file: () => `five-hundred-ledger-${today()}.csv`,
  download: "Download the club",
  clubFile: () => `five-hundred-club-${today()}.json`,
  damaged: (numbers: number[]) =>
    numbers.length === 1
      ? `Match ${numbers[0]} is damaged, so it is left out.`
      : `Matches ${listed(numbers.map(String))} are damaged, so they are left out.`,
  newSeason: "Start a new season",
  newSeasonHelp: "Everyone starts again from nought. The seasons before stay in the ledger.",
  seasonTitle: "The season’s name",
  seasonMissing: "Type a name, such as the year.",
  begin: "Start the season",
};
