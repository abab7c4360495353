async () => {
  // The app sizes its panels just before each paint. Measured any sooner, a page shows faults that nobody sees.
  await new Promise((painting) => {
    new ResizeObserver((_, observer) => painting(observer.disconnect())).observe(document.documentElement);
  });
  const LONGEST_WHOLE_NAME = 8;
  const { clientWidth: width, clientHeight: height, scrollHeight } = document.documentElement;
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.getClientRects().length);
  const named = (part) => `${part.className.baseVal ?? part.className} "${part.textContent.trim().slice(0, 24)}"`;
  const boxOf = (part) => part.getBoundingClientRect();
  const inkOf = (part) => {
    const boxes = [...part.querySelectorAll("x-text")].map(boxOf).filter(({ width }) => width);
    return { left: Math.min(...boxes.map(({ left }) => left)), right: Math.max(...boxes.map(({ right }) => right)) };
  };
  const isMoving = (part) => part !== null && (part.getAnimations().length > 0 || isMoving(part.parentElement));
  const meet = (a, b, slack) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;

  for (const box of all("html, .sheet-body")) {
    if (box.scrollWidth > Math.min(width, box.clientWidth)) faults.push(`too wide: ${named(box)}`);
  }
  for (const greeting of all(".greeting")) {
    if (meet(...[...greeting.children].map(boxOf), 0)) faults.push("the bird is over its words");
  }
  // Nobody can scroll or tap a TV, so each of its words must be inside the screen and every box that clips it.
  for (const text of width >= 900 ? all(".tv x-text") : []) {
    if (text.closest(".visually-hidden, .card") || isMoving(text)) continue;
    const ink = boxOf(text);
    // A line's box is taller than its letters, and the scorecard drops its oldest rows on purpose.
    const slack = text.closest(".tv-scorecard") ? height : 0.3 * parseFloat(getComputedStyle(text).fontSize);
    for (let box = text.parentElement; box; box = box.parentElement) {
      const { overflow, display } = getComputedStyle(box);
      if (overflow === "visible" || display === "inline") continue;
      const { left, top, right, bottom } = boxOf(box);
      if (ink.left < left - 1 || ink.right > right + 1 || ink.top < top - slack || ink.bottom > bottom + slack) {
        faults.push(`cut on the TV: ${named(text)} by ${named(box)}`);
      }
    }
  }
  for (const part of all(".club-tv-tables > li")) {
    if (meet(boxOf(part), boxOf(document.querySelector(".tv-join")), 1)) faults.push(`over the code: ${named(part)}`);
  }
  if (!document.querySelector(".game") && !(document.querySelector(".tv") && width >= 900)) return faults;

  if (scrollHeight > height) faults.push("the page scrolls");
  for (const part of all(":is(.game, .tv) :is(button, .player, .card, .prompt, .coach, .qr, .tv-scores, .club-tv li)")) {
    const { left, top, right, bottom } = boxOf(part);
    if (part.closest("dialog, .game-side, .player-backs") || isMoving(part)) continue;
    if (left < -1 || top < -1 || right > width + 1 || bottom > height + 1) faults.push(`off screen: ${named(part)}`);
    if (part.matches(".card") && right - left < 20) faults.push(`too small: ${named(part)}`);
  }

  for (const part of all(".panel, .choices button, .game-me, .prompt, .moves .button, .club-tv li")) {
    if (part.querySelector(".stamp")?.getAnimations().length) continue;
    const spills = part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2;
    if (spills) faults.push(`cut off: ${named(part)}`);
  }
  for (const part of all(".player-name, .scores-side > span, .contract-lines > *, .result :is(tbody th, x-name), .last-trick bdi")) {
    const isShort = part.textContent.trim().replace(/^by /, "").length <= LONGEST_WHOLE_NAME;
    if (isShort && part.scrollWidth > part.clientWidth) faults.push(`cut short: ${named(part)}`);
  }

  for (const part of all(".contract-lines > b, .scorecard thead th")) {
    if (part.scrollWidth > part.clientWidth) faults.push(`cut short: ${named(part)}`);
  }
  for (const button of all(".call-table button")) {
    if (Math.min(button.offsetWidth, button.offsetHeight) < 44) faults.push(`too small to tap: ${named(button)}`);
  }

  for (const winner of all(".tally span")) {
    if (winner.scrollWidth > winner.clientWidth) faults.push(`no count: ${named(winner)}`);
  }

  const onFelt = all(".felt-area :is(.player-name, .player-figure, .player-notes > *, .panel, .trick li, .announced > *, .exposed, .discards)");
  const others = all(".dock :is(.message, .attention), .status, .hand-card, .tv-prompt, .coach, .prompt");
  for (const [index, one] of onFelt.entries()) {
    for (const other of [...onFelt.slice(index + 1), ...others]) {
      const [owner, otherOwner] = [one, other].map((part) => part.closest(".player, .trick") ?? part);
      const mayCover = other.closest(".dock") && !one.closest(".player");
      if (owner !== otherOwner && !mayCover && !isMoving(one) && !isMoving(other) && meet(boxOf(one), boxOf(other), 3)) {
        faults.push(`overlap: ${named(one)} and ${named(other)}`);
      }
    }
  }
  for (const cell of all(":is(.result, .scorecard) tbody td + td")) {
    if (inkOf(cell).left - inkOf(cell.previousElementSibling).right < 4) faults.push(`runs together: ${named(cell.parentNode)}`);
  }
  return faults;
}
