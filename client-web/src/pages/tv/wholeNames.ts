const LEAST_SCALE = 0.6;
/** Text does not shrink quite in step with its size. */
const MARGIN = 0.96;

/**
 * A ref for a TV's page. Nobody can tap a TV to see the rest of a name, so any line that a style sheet would end
 * with "…" is set smaller, and wraps if that is not enough.
 */
export function keepNamesWhole(page: HTMLElement | null) {
  if (!page) return;
  let shrunk: HTMLElement[] = [];

  function fit(): void {
    for (const line of shrunk) {
      line.style.fontSize = "";
      line.classList.remove("tv-whole");
    }
    shrunk = [...(page?.querySelectorAll<HTMLElement>(":not(svg, svg *)") ?? [])].filter(isCut);
    const sizes = shrunk.map(sizeThatFits);
    for (const [index, line] of shrunk.entries()) {
      line.style.fontSize = `max(${sizes[index]}px, 0.7rem)`;
      line.classList.add("tv-whole");
    }
  }

  const changes = new MutationObserver(fit);
  // The felt sets its data-room whenever it has been resized, and only then do its parts have their sizes.
  changes.observe(page, { childList: true, characterData: true, subtree: true, attributeFilter: ["data-room"] });
  addEventListener("resize", fit);
  fit();
  return () => {
    changes.disconnect();
    removeEventListener("resize", fit);
  };
}

const isCut = (line: HTMLElement) =>
  line.scrollWidth > line.clientWidth && getComputedStyle(line).textOverflow === "ellipsis";

const sizeThatFits = (line: HTMLElement) =>
  Number.parseFloat(getComputedStyle(line).fontSize) *
  Math.max(LEAST_SCALE, (MARGIN * line.clientWidth) / line.scrollWidth);
