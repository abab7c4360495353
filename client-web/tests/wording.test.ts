// Sentences that change with what happened, or with one and many.
import { expect, test } from "vitest";
import { sidesAt } from "../src/pages/club/night/scores";
import type { ClubMessage, GameView, NightShown, NightTable, ScoreRow } from "../src/shared/protocol.gen";
import { nightWords } from "../src/shared/wording/club";
import { unmarked } from "../src/shared/wording/controls";
import { boardWords, plotWords } from "../src/shared/wording/daily";
import { scoreWords, whyNotWords } from "../src/shared/wording/game";
import { attentionWords } from "../src/shared/wording/people";
import { reviewWords } from "../src/shared/wording/review";
import { chatWords } from "../src/shared/wording/table";

const SIDES = [0, 1, 0, 1];

test("a hand that is thrown in says whether there were inkles", () => {
  const company = { seats: [], me: 0, variant: { sides: SIDES } };
  const row = { contract: null, taken: [0, 0, 0, 0] } as unknown as ScoreRow;
  const after = (calls: string) => {
    const auction: GameView["auction"] = calls.split(" ").map((said, seat) => [seat, said]);
    return scoreWords.outcome(company, row, { auction });
  };
  expect(after("pass pass pass pass")).toBe("Everyone passed");
  expect(after("6S pass pass pass")).toBe("Only an inkle was bid");
  expect(after("6S 6H pass pass")).toBe("Only inkles were bid");
  expect(scoreWords.outcome(company, row, { bidding: "inkle" })).toBe("Nobody bid above an inkle");
  expect(scoreWords.outcome(company, row, { bidding: "australian" })).toBe("Everyone passed");
});

test("a bot has the same name on the club's page as at its table", () => {
  const club = {
    members: [{ member: "c1", name: "Ann" }],
    tables: [{ code: "T", names: ["Ann", "Kooka", "Wombat", "Galah"] }],
  } as unknown as ClubMessage;
  const night = { sides: SIDES, standings: [] } as unknown as NightShown;
  const table = { code: "T", seats: ["c1", null, null, null] } as NightTable;
  expect(sidesAt({ club, night }, table).map((side) => unmarked(side.join()))).toEqual(["Ann,Wombat", "Kooka,Galah"]);
});

test.each([
  [chatWords.left(1), "1 character left"],
  [chatWords.left(-2), "2 characters too many"],
  [whyNotWords.tooFew(1), "1 more card to"],
  [nightWords.working(11, 10, 1), /\+1 point$/],
  [nightWords.working(10, 11.5, -1.5), /−1.5 points$/],
  [attentionWords.waitingFor(["Bo"]), "for Bo."],
  [attentionWords.waitingFor(["Bo", "Di", "Flo"]), "for Bo, Di and Flo."],
  [reviewWords.verdict("your", 1, 1), "1 decision and found a clearly better move for it."],
  [reviewWords.verdict("your", 1, 9), "9 decisions and found a clearly better move for 1 of them."],
  [boardWords.hidden(1), "only the hand that"],
  [plotWords.average(1), "Average so far"],
])("%s", (sentence, part) => expect(unmarked(sentence)).toMatch(part));
