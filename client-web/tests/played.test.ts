import { expect, test } from "vitest";
import { socket } from "./fake-browser";
import played from "./played.json";
import { seated } from "./scenes";

test("a view and the events after it add up to the server's view", async () => {
  const page = await seated();
  expect(socket().wantsEvents).toBe(true);
  for (const message of played.sent) socket().push(message);
  expect(page.view.value).toEqual(played.view);
});

test("an event that follows some other view is ignored", async () => {
  const page = await seated();
  const before = page.view.value;
  socket().push(played.sent[1] ?? {});
  expect(page.view.value).toBe(before);
});
