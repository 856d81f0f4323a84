// Lists whatever on the table scrolls, is cut off, is too small or lies under something else.
() => {
  const WANTED = `.stage :is(h1, button, a.button, select, input), .felt :is(.trick .card, .spread .card,
    .hand .card, .news p, .turn, .sheet p, .sheet td, .name, .score, .tally, .notes, q, .facts)`;
  const APART =
    ".seat, .centre, .scores, .news, .turn, .hand, .hands > .fan, .sheet, .controls, .transport";
  const SMALLEST_PX = 20;
  const faults = [];
  const box = (element) => element.getBoundingClientRect();
  const nameOf = (element) => element.outerHTML.slice(0, 70);
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => box(each).height);

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("The page scrolls");
  const lastTrick = [...document.querySelectorAll(".felt .trick:has(.card)")].at(-1);
  for (const card of document.querySelectorAll(".felt :is(.trick, .spread, .hand) .card")) {
    // Where room is short, the earlier tricks give way.
    if (!card.checkVisibility() && (card.closest(".trick") ?? lastTrick) !== lastTrick) continue;
    // With all cards up, a round's count comes a step after its last trick.
    if (!card.checkVisibility() && card.closest(".all-up:has(.sheet)")) continue;
    if (box(card).width < SMALLEST_PX) faults.push(`${box(card).width} px wide: ${nameOf(card)}`);
  }
  for (const card of document.querySelectorAll(".hands .card")) {
    const [{ width, top, bottom }, hand] = [box(card), box(card.parentElement)];
    if (width < SMALLEST_PX) faults.push(`${width} px wide: ${nameOf(card)}`);
    if (top < hand.top - 1 || bottom > hand.bottom + 1) faults.push(`Spills: ${nameOf(card)}`);
  }
  for (const element of shown(WANTED)) {
    const { left, right, top, bottom } = box(element);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [
      [x, top + 2],
      [x, bottom - 2],
      [left + 2, y],
      [right - 2, y],
    ];
    if (!points.every((point) => element.contains(document.elementFromPoint(...point)))) {
      faults.push(`Covered or out of view: ${nameOf(element)}`);
    }
  }
  const places = shown(APART);
  for (const [at, one] of places.entries()) {
    if (one.scrollHeight > one.clientHeight + 4) faults.push(`Overflows: ${nameOf(one)}`);
    for (const other of places.slice(at + 1)) {
      const [a, b] = [box(one), box(other)];
      const isApart =
        a.right <= b.left + 1 ||
        b.right <= a.left + 1 ||
        a.bottom <= b.top + 1 ||
        b.bottom <= a.top + 1;
      if (!isApart) faults.push(`${nameOf(one)} overlaps ${nameOf(other)}`);
    }
  }
  return faults;
};
