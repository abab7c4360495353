// Everyone plays today's deals from the same seat, beside the same bots.
import type { TableMessage } from "../../shared/protocol.gen";
import { isolated } from "../../shared/wording/controls";
import type { Bots } from "../review/useSteps";

export const SEAT = 0;
export const PARTNER = 2;
export const BOTS: Bots = [null, "standard", "standard", "standard"];

/** A bot's name, or `player` for the seat that is compared. */
export const bidderAt = ({ seats }: TableMessage, seat: number, player: string) =>
  seat === SEAT ? player : isolated(seats[seat]?.name ?? "");

export const totalOf = (hands: { score: number }[]) => hands.reduce((sum, { score }) => sum + score, 0);
