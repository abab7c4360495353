const LONGEST_LINE = 200;

/** How many more characters a chat line may have. It counts as the server does, so an emoji is one. */
export function charactersLeft(typed: string): number {
  const text = typed.trim().replace(/\s+/g, " ");
  // Firefox has had the segmenter only since version 125.
  return LONGEST_LINE - [...(Intl.Segmenter ? new Intl.Segmenter().segment(text) : text)].length;
}
