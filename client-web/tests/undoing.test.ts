// What a dimmed Undo or Take back says.
import { expect, test } from "vitest";
import { facesPerson, whyNoTakeBack, whyNoUndo } from "../src/features/game/choices/undoing";
import type { TableMessage, ViewMessage } from "../src/shared/protocol.gen";
import { whyNotWords as words } from "../src/shared/wording/game";

/** Ann, in seat 0, has a person as her partner. One opponent is a bot, and the other is Bo. */
const table = (fields: object = {}, bo: object = {}) =>
  ({
    seats: [{ member: "ann" }, { member: "bo", ...bo }, { member: "cy" }, { member: null, bot: "easy" }],
    variant: { sides: [0, 1, 0, 1] },
    reviewed_hands: 0,
    ...fields,
  }) as TableMessage;

const BIDDING = { hand: 1, phase: "bidding", to_move: 1, auction: [[0, "pass"]], counts: [10, 10, 10, 10] };
const NO_CARDS = { trick: [], tricks: [], rows: [], exposed: [] };
const PLAY = { phase: "play", contract: { seat: 1, bid: "7H" } };
const TRICK = { plays: [[0, "S5"]] };
const view = (game: object = {}) =>
  ({ game: { ...BIDDING, ...NO_CARDS, ...game }, you: { seat: 0, discards: [] } }) as unknown as ViewMessage;

test("undo says why it cannot go back", () => {
  expect(whyNoUndo(table(), view())).toBeUndefined();
  expect(whyNoUndo(table(), view({ auction: [] }))).toBe(words.noMove);
  expect(whyNoUndo(table({ reviewed_hands: 1 }), view())).toBe(words.reviewed);
  expect(whyNoUndo(table({ ended: "conceded" }), view())).toBe(words.ended);
});

test.each([
  ["a pass", {}, undefined],
  ["no move", { auction: [] }, words.noMove],
  ["a pass, once the kitty is up", PLAY, words.kitty],
  ["a pass, in a hand with no contract", { phase: "play" }, undefined],
  ["a card", { ...PLAY, tricks: [TRICK] }, undefined],
  ["a card from before the open hand", { ...PLAY, tricks: [TRICK], exposed: ["H4"] }, words.openHand],
  ["a card from the row", { ...PLAY, counts: [9, 9], rows: [[], []], tricks: [TRICK], trick: [[2, "S6"]] }, undefined],
  ["a finished trick with rows", { ...PLAY, counts: [9, 9], rows: [[], []], tricks: [TRICK] }, words.turnedUp],
])("taking back %s", (_, game, why) => expect(whyNoTakeBack(table(), view(game))).toBe(why));

test.each(["away", "covered", "program"])("an opponent who is %s is not asked", (absence) => {
  const night = { club: { round: 1 } };
  expect([facesPerson(table(), 0), facesPerson(table({}, { [absence]: true }), 0)]).toEqual([true, false]);
  expect(whyNoTakeBack(table(night), view())).toBeUndefined();
  expect(whyNoTakeBack(table(night, { [absence]: true }), view())).toBe(words.nobodyToAsk);
});
