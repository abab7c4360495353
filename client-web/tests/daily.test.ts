// What the app works out for itself about today's deals and mistakes.
import { afterEach, expect, test, vi } from "vitest";
import { shareLine } from "../src/features/daily/sharing";
import { againstExpert } from "../src/features/history/days";
import { dateIn, daysAfter } from "../src/pages/club/daily/dates";
import { dueMistakes, leftOver } from "../src/shared/model/daily";
import type { Comparison, DailyScore } from "../src/shared/protocol.gen";
import { today } from "../src/shared/wording/controls";
import { homeWords } from "../src/shared/wording/home";
import { openPage, socket, sockets, wait, watch } from "./fake-browser";
import { ENTERED } from "./scenes";

const day = (date: string, score = 0, hands = 4, against: DailyScore["against"] = "expert") => ({
  date,
  score,
  hands,
  against,
});

afterEach(() => void vi.unstubAllEnvs());

test.each([
  ["Australia/Sydney", "2031-01-27"],
  ["America/Los_Angeles", "2031-01-26"],
])("in %s the day is the player's own", (zone, date) => {
  vi.stubEnv("TZ", zone);
  vi.setSystemTime("2031-01-27T01:00Z");
  expect(today()).toBe(date);
});

test("a slow first deal is asked for once, on one socket", async () => {
  const page = await openPage();
  const dealt = watch(page.createTable({ daily: true, date: "2031-01-26" }));
  socket().accept();
  await wait(40_000);
  socket().answer("create", ENTERED);
  await wait();
  expect([dealt.state, sockets.length, socket().types]).toEqual(["ok", 1, ["create"]]);
});

test("the home page says how far the day has got", () => {
  const days = [undefined, day("2031-01-26", 50, 1), day("2031-01-26", -70, 4, "standard")];
  expect(days.map(homeWords.dailySummary)).toEqual([
    "Four hands, the same for everyone",
    "Carry on with hand 2 of 4",
    "Done: −70 against Standard",
  ]);
});

test("a day that midnight interrupted is offered until it closes", () => {
  const days = [day("2031-01-25"), day("2031-01-26", 0, 3), day("2031-01-27", 0, 1)];
  vi.setSystemTime("2031-01-27T23:59Z");
  expect(leftOver(days, "2031-01-27")?.date).toBe("2031-01-26");
  vi.setSystemTime("2031-01-28T00:00Z");
  expect(leftOver(days, "2031-01-27")).toBeUndefined();
});

test("the shared line is the same for any hands with that total, and has no table's code", () => {
  const daily = { date: "2031-01-26", against: "expert", hands: 4, closes: 0 } as const;
  const line = (...scores: number[]) =>
    shareLine(
      { link: "https://cards.test/500/t/TABXE234", comparisons: scores.map((score) => ({ score }) as Comparison) },
      daily,
    );
  expect(line(300, -200, 0, 20)).toBe(line(30, 30, 30, 30));
  expect(line(120)).toMatch(/^Five Hundred, .*26.*: \+120 against Expert\. https:\/\/cards\.test\/500\/$/);
});

test("the plot has only days that were finished against Expert", () => {
  const days = [
    day("2031-01-04", -40),
    day("2031-01-01", 100),
    day("2031-01-02", 900, 4, "standard"),
    day("2031-01-03", 900, 3),
  ];
  expect(againstExpert(days)).toEqual([
    { date: "2031-01-01", score: 100, average: 100 },
    { date: "2031-01-04", score: -40, average: 30 },
  ]);
});

test("its average is of the last seven", () => {
  const days = [700, 0, 0, 0, 0, 0, 0, 0].map((score, place) => day(daysAfter("2030-12-28", place), score));
  expect(
    againstExpert(days)
      .map(({ average }) => average)
      .slice(-2),
  ).toEqual([100, 0]);
});

test("a result counts its own match's mistakes, and none that was put off", () => {
  vi.setSystemTime(1000_000);
  const mistakes = [
    { mistake: "a", table: "ONE", match: 1, due: 0 },
    { mistake: "b", table: "ONE", match: 2, due: 1000 },
    { mistake: "c", table: "ONE", match: 2, due: 1001 },
    { mistake: "d", table: "TWO", match: 2, due: 0 },
  ];
  const due = (source?: string) =>
    dueMistakes(mistakes, source)
      .map(({ mistake }) => mistake)
      .join("");
  expect([due("ONE/2"), due("ONE"), due()]).toEqual(["b", "ab", "abd"]);
});

test("a board's address may name only a real date", () => {
  expect(["2031-01-26", "2031-02-30", "1", "soon", ""].filter(dateIn)).toEqual(["2031-01-26"]);
});
