import { NO_TABLE, SEATED } from "../../features/game/no-table";
import { type MatchRecord, PRESETS, type TableMessage } from "../../shared/protocol.gen";

const cards = (text: string) => text.split(" ");
const plays = (text: string) => cards(text).map((card) => `play ${card}`);

/** The learner has seat 0. The server walks through it as through any record, so the rules are the real ones. */
export const RECORD: MatchRecord = {
  format: 1,
  rules: PRESETS.classic,
  hands: [
    {
      dealer: 2,
      cards: [
        cards("HJ DJ HA H9 H6 SA S8 C7 C6 D5"),
        cards("JK H5 S6 S7 CA CK C8 DK D9 D4"),
        cards("HK H4 S5 CQ C9 DA DQ D8 D7 D6"),
        cards("SK SQ SJ S10 HQ H10 H7 CJ C10 D10"),
      ],
      kitty: cards("H8 S9 C5"),
      moves: [
        ...["bid 6S", "bid 7H", "pass", "pass", "pass", "discard C7 C6 C5"],
        ...plays("SA S6 S5 S10 HJ JK H4 H7 DK DA D10 D5 C9 CJ H6 C8 DJ H5 HK H10"),
        ...plays("HA D4 D6 HQ S8 S7 D7 SJ SK S9 D9 D8 SQ H8 CK CQ H9 CA DQ C10"),
      ],
    },
  ],
};

export const TABLE = {
  ...NO_TABLE,
  seats: [
    { ...SEATED, name: "You", face: "koala" },
    { ...SEATED, name: "Wombat", bot: "easy", face: "wombat" },
    { ...SEATED, name: "Kooka", bot: "easy", face: "kooka" },
    { ...SEATED, name: "Galah", bot: "easy", face: "galah" },
  ],
} satisfies Omit<TableMessage, "variant">;
