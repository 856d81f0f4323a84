// Sizing cards to their place, so that any number of them is in view on any screen.

const [RATIO, GAP_PX, CAPTION_PX] = [1.54, 4, 15];
// How much of each card in a fan shows. css/cards.css has the same figures.
const FANNED = 0.55;
// Another row must make the cards this much larger to be worth it.
const MIN_GAIN_PER_ROW = 1.15;

/** Sets `--card` and `--overlap` on each `.fit` within, whose own size never depends on its cards. */
export function fitCards(root) {
  const sizes = [...root.querySelectorAll(".fit")].map((box) => [box, bestFit(box)]);
  for (const [box, { width, overlap }] of sizes) {
    box.style.setProperty("--card", `${width}px`);
    box.style.setProperty("--overlap", `${overlap}px`);
  }
}

/** The cards' width, and the least overlap at which a fan of them fits: below 0, a gap. */
function bestFit(box) {
  const { childElementCount: count, clientWidth, clientHeight } = box;
  const caption = box.querySelector("figcaption") ? CAPTION_PX : 0;
  function widthIn(rows) {
    const columns = Math.ceil(count / rows);
    const across = box.matches(".fan")
      ? (clientWidth - 1) / (1 + (columns - 1) * FANNED)
      : (clientWidth - 1 + GAP_PX) / columns - GAP_PX;
    const down = ((clientHeight + GAP_PX) / rows - GAP_PX - caption) / RATIO;
    return Math.max(0, Math.min(across, down, innerHeight * 0.11));
  }
  const widths = Array.from({ length: count }, (_, at) => widthIn(at + 1));
  const merits = widths.map((width, at) => width / MIN_GAIN_PER_ROW ** at);
  const best = merits.indexOf(Math.max(...merits));
  const width = Math.floor(widths[best] ?? 0);
  const columns = count && Math.ceil(count / (best + 1));
  const needed = (columns * width - (clientWidth - 1)) / Math.max(1, columns - 1);
  // A gap also follows the last card of a row.
  const spare = (clientWidth - 1) / Math.max(1, columns) - width;
  return { width, overlap: needed > 0 ? needed : -Math.min(GAP_PX, spare) };
}
