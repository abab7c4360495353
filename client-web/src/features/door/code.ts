import type { RoomKind } from "../../state/connection";

/** The secret of a link that adds a device. */
export const secretFrom = (text: string) => /#add=([\w-]+)/.exec(text)?.[1];

export const pathOf = (code: string, kind: RoomKind, screen = false) =>
  `${kind === "club" ? "c" : "t"}/${code}${screen ? "/tv" : ""}`;
