// Redrawing so that cards are seen to travel, and the keyboard keeps its place.

import { show } from "../dom.js";

const GLIDE = { duration: 320, easing: "ease-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** `isNews` says that this is another step of the game, rather than the same one redrawn. */
export function redraw(felt, content, isNews) {
  const focused = felt.contains(document.activeElement) ? document.activeElement : null;
  const before = isNews && !stillness.matches ? places(felt) : null;
  show(felt, content);
  if (before) felt.querySelectorAll(".card").forEach((card) => glide(card, before));
  if (focused) refocus(felt, focused);
}

function places(felt) {
  const keyed = [...felt.querySelectorAll("[data-key]")];
  return new Map(keyed.map((each) => [each.dataset.key, each.getBoundingClientRect()]));
}

function glide(card, before) {
  const { key, from, moved } = card.dataset;
  const start = before.get(moved) ?? before.get(key) ?? before.get(from);
  if (!start) return;
  const end = card.getBoundingClientRect();
  const [x, y] = [start.x - end.x, start.y - end.y];
  if (Math.hypot(x, y) > 2) card.animate({ translate: [`${x}px ${y}px`, "0 0"] }, GLIDE);
}

/** What had the focus may have been played. The felt then holds it until there is a choice. */
function refocus(felt, focused) {
  const isStillThere = focused !== felt && felt.contains(focused);
  const choice = felt.querySelector("button.card[aria-disabled=false]");
  (isStillThere ? focused : (choice ?? felt)).focus({ preventScroll: true });
}
