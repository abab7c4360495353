import type { ClubMessage, ClubTable, Named } from "../../shared/protocol.gen";
import { clubWords as words } from "../../shared/wording/club";

export interface InClub {
  club: ClubMessage;
  onClose: () => void;
}

/** A member's name, ready for a sentence. A former member is looked for among `others`, and marked. */
export function nameIn(club: ClubMessage, id: string, others: readonly Named[] = []): string {
  const known = [...club.members, ...others].find(({ member }) => member === id);
  return known ? words.marked({ former: false, ...known }) : words.former;
}

/** The lobby to lead a member to: their own, or else one with a free seat, best where most people are waiting. */
export function tableToJoin({ tables, members }: ClubMessage, me: string): ClubTable | undefined {
  const lobbies = tables.filter(({ status }) => status === "lobby");
  const waiting = ({ seats }: ClubTable) =>
    members.filter((each) => each.present && seats.includes(each.member)).length;
  const open = lobbies.filter(({ names, host }) => host !== null && names.includes(null));
  return lobbies.find(({ seats }) => seats.includes(me)) ?? open.reverse().sort((a, b) => waiting(b) - waiting(a))[0];
}

/** Whatever each seat has, gathered by side. */
export function bySide<T>(seats: readonly T[], sides: readonly number[]): T[][] {
  return [...new Set(sides)].map((side) => seats.filter((_, seat) => sides[seat] === side));
}
