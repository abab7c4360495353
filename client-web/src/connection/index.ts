// Everything that the screens know of the server.

import type { Level } from "../levels";
import { notify } from "../notices";
import type { ChosenDeal, OkMessage, Request, Rules } from "../protocol.gen";
import { navigate } from "../route";
import { Refusal, request } from "./session";

export { currentKey, Refusal, request, resume, stepAway } from "./session";
export * from "./state";

/** Like `request`, but a refusal is shown to the player and answered with null. */
export async function act(message: Request): Promise<OkMessage | null> {
  try {
    return await request(message);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "abandoned") notify(error.message);
    return null;
  }
}

/** Opens a new practice table, and says whether that worked. */
export async function startPractice(choice: { rules?: Partial<Rules>; level?: Level; deal?: ChosenDeal }) {
  const entered = await act({ type: "create", practice: true, ...choice, rules: { ...choice.rules } });
  if (entered) navigate(`t/${entered.code}`);
  return entered !== null;
}

/** A random token. `crypto.randomUUID` does not exist on plain HTTP. */
export function randomToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
