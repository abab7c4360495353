// Reads a record as an editor saved it or a person typed it. The server checks its cards and moves.
import type { MatchRecord } from "../protocol.gen";
import { recordWords as words } from "../wording/home";

const MAX_BYTES = 2 * 1024 * 1024;

export class BadRecord extends Error {}

export async function readRecord(file: Blob): Promise<MatchRecord> {
  if (file.size > MAX_BYTES) throw new BadRecord(words.tooLarge);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new BadRecord(words.unreadable);
  });
  const record = parse(decode(new Uint8Array(bytes)).replace(/^\ufeff+/, ""));
  if (!Array.isArray(record?.hands)) throw new BadRecord(words.notRecord);
  if (record.hands.length === 0) throw new BadRecord(words.noHands);
  const names: unknown = record.names ?? [];
  if (!Array.isArray(names) || names.some((name) => typeof name !== "string")) throw new BadRecord(words.badNames);
  return record;
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return encoding.startsWith("utf-32")
      ? decodeUtf32(bytes, encoding === "utf-32le")
      : new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (encoding !== "utf-8") throw new BadRecord(words.damaged(encoding));
    // What older Windows editors save, and enough for "misère".
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** By the byte-order mark, or else by the zero bytes around the first character, which in JSON is ASCII. */
function encodingOf([first, second, third, fourth]: Uint8Array): string {
  if (first === 0 && second === 0) return "utf-32be";
  if (first === 0 || (first === 0xfe && second === 0xff)) return "utf-16be";
  if (second === 0 || (first === 0xff && second === 0xfe)) return third === 0 && fourth === 0 ? "utf-32le" : "utf-16le";
  return "utf-8";
}

function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const units = new DataView(bytes.buffer);
  const character = (_: unknown, index: number) => String.fromCodePoint(units.getUint32(4 * index, littleEndian));
  return Array.from({ length: Math.ceil(bytes.length / 4) }, character).join("");
}

function parse(text: string): MatchRecord | null {
  if (!text.trim()) throw new BadRecord(words.empty);
  try {
    return JSON.parse(text, (_, value) => (value?.constructor === Object ? withPlainNames(value) : value));
  } catch (error) {
    throw error instanceof BadRecord ? error : new BadRecord(words.notJson((error as Error).message));
  }
}

function withPlainNames(fields: object): object {
  const entries = Object.entries(fields).map(([name, value]) => [name.trim().toLowerCase(), value]);
  const names = new Set<string>();
  for (const [name] of entries) {
    if (names.has(name)) throw new BadRecord(words.repeated(name));
    names.add(name);
  }
  return Object.fromEntries(entries);
}
