// What the app makes of typed text.
import { expect, test } from "vitest";
import { charactersLeft } from "../src/features/chat/length";
import { wholeNumber } from "../src/shared/model/numbers";

test.each([
  ["1005", 1005],
  [" 700 ", 700],
  ["1,200", 1200],
  ["1 200", 1200],
  ["７００", 700],
  ["0", 0],
])("%j is the number %i", (typed, number) => expect(wholeNumber(typed)).toBe(number));

test.each(["", " ", "4,5", "4 5", "4.5", "1e3", "0x64", "-3", "12 games"])("%j is not taken for a number", (typed) =>
  expect(wholeNumber(typed)).toBeUndefined(),
);

test("a chat line is counted as the server counts it", () => {
  expect(charactersLeft("👵🏽".repeat(200))).toBe(0);
  expect(charactersLeft(" a   b ")).toBe(197);
  expect(charactersLeft("a".repeat(201))).toBe(-1);
});
