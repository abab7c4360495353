// The tables that this browser is at, newest first, each with its seat's token.
import { fieldsOf, stored } from "./stored";

interface KnownTable {
  code: string;
  token: string;
  practice: boolean;
  names: string[];
  /** When it was last open, in milliseconds since 1970. */
  seen: number;
}

const MOST_OF_A_KIND = 30;

const store = stored("tables", 1, (data) => (Array.isArray(data) ? data.filter(isKnownTable) : []));

export const knownTables = store.current;

function isKnownTable(data: unknown): data is KnownTable {
  const { code, token, practice, names, seen } = fieldsOf(data);
  return (
    typeof code === "string" &&
    typeof token === "string" &&
    typeof practice === "boolean" &&
    typeof seen === "number" &&
    Array.isArray(names) &&
    names.every((name) => typeof name === "string")
  );
}

export function rememberTable(table: Omit<KnownTable, "seen">): void {
  store.update((before) => {
    const all = [{ ...table, seen: Date.now() }, ...before.filter((known) => known.code !== table.code)];
    // Counted apart, so that no amount of practice costs a seat among friends.
    const surplus = all.filter((known) => known.practice === table.practice).slice(MOST_OF_A_KIND);
    return all.filter((known) => !surplus.includes(known));
  });
}

/** Names the token too, since another tab may already hold a newer one for this table. */
export function forgetTable(code: string, token: string): void {
  store.update((all) => all.filter((known) => known.code !== code || known.token !== token));
}
