import { counted, isolated, PRODUCT } from "./controls";

export const spacedCode = (code: string) => isolated(`${code.slice(0, 4)}\u00a0${code.slice(4)}`);

export const entryWords = {
  name: "Your name",
  nameMissing: "Type a name, so that the others know who you are.",
};

export const lobbyWords = {
  title: "Lobby",
  invite: "Invite",
  listedIn: (club: string) => `Everyone in ${isolated(club)} sees this table on the club’s page, and can sit down.`,
  inviteGuest: "Invite a guest",
  invitation: `Come and play ${PRODUCT}.`,
  codeLabel: "Table code",
  qr: "QR",
  qrTitle: "Scan to join",
  qrAlt: "QR code of the link",

  tvHelp: (site: string) => `To show the table on a TV, open ${isolated(`${site}/tv`)} there and type the code.`,
  spoken: (site: string) => `Or open ${isolated(site)} and join with this code:`,
  onlyHere: "This link works only on this computer. For phones, open it at the computer’s network address.",
  internal: "Phones may not reach this link: its address is internal. Open it at the computer’s network address.",
  locked: "The table is locked: nobody new can join without asking.",
  seats: "Seats",
  rules: "Rules",
  changeRules: "Change rules",
  settings: "Table settings",
  duration: (seconds: number) => (seconds % 60 ? `${seconds} s` : `${seconds / 60} min`),
  clockIs: (duration: string) => `Each turn has ${duration}.`,
  fill: "Fill with bots",
  start: "Start",
  freeSeats: (count: number) => (count === 1 ? "1 seat is free." : `${count} seats are free.`),
  ready: "Every seat is taken.",
  botsHoldSeats: (watcher: string) => `${isolated(watcher)} is watching while a bot has a seat.`,
  seatWatcher: (watcher: string) => `Seat ${isolated(watcher)}`,
  waitingFor: (host: string) => `Waiting for ${isolated(host)} to start.`,
};

export const chatWords = {
  title: "Chat",
  unread: (count: number) => `Chat, ${count} unread`,
  empty: "Nobody has said anything yet.",
  message: "Message",
  send: "Send",
  left: (count: number) => `${counted(Math.abs(count), "character")} ${count < 0 ? "too many" : "left"}`,
  mute: "Mute chat",
  muted: "Chat is muted. The table’s own notices still show.",
  said: (name: string, text: string) => `${isolated(name)}: ${text}`,
  pinned: "Pinned link",
  pin: "Pin",
  pinThis: "Pin this link",
  pinNew: "Pin a link",
  pinHelp: "Such as your video call’s. Everyone sees it in the lobby, the chat and the menu.",
  linkMissing: "Paste a link that begins with https://.",
  unpin: "Unpin",
  phrases: ["Good luck!", "Well played", "Thanks, partner", "Oops", "Back in a minute", "Good game"],
};
