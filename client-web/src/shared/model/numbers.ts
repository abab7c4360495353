/** The whole number that was typed, with any thousands marked. Nothing is guessed: "4,5" and "1e3" give undefined. */
export function wholeNumber(typed: string): number | undefined {
  const text = typed.normalize("NFKC").trim();
  return /^(\d{1,6}|\d{1,3}[ ,]\d{3})$/.test(text) ? Number(text.replace(/\D/, "")) : undefined;
}
