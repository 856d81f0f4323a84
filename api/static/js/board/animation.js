// Redrawing with animated cards, and without losing the keyboard focus.

import { show } from "../dom.js";
import { fitCards } from "./fit.js";

const SLIDE = { duration: 320, easing: "ease-out" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** `isNewStep` says that this is another step of the game, rather than the same one redrawn. */
export function redraw(board, content, isNewStep) {
  const focused = board.contains(document.activeElement) ? document.activeElement : null;
  const before = isNewStep && !reducedMotion.matches ? positions(board) : null;
  show(board, content);
  fitCards(board);
  if (before) board.querySelectorAll(".card").forEach((card) => slide(card, before));
  if (focused) refocus(board, focused);
}

function positions(board) {
  const keyed = [...board.querySelectorAll("[data-key]")];
  return new Map(keyed.map((each) => [each.dataset.key, each.getBoundingClientRect()]));
}

function slide(card, before) {
  const { key, from, moved } = card.dataset;
  const start = before.get(moved) ?? before.get(key) ?? before.get(from);
  if (!start) return;
  const end = card.getBoundingClientRect();
  const [x, y] = [start.x - end.x, start.y - end.y];
  if (Math.hypot(x, y) > 2) card.animate({ translate: [`${x}px ${y}px`, "0 0"] }, SLIDE);
}

/** If the focused card was played, the board takes the focus until a card is playable. */
function refocus(board, focused) {
  const isStillThere = focused !== board && board.contains(focused);
  const choice = board.querySelector("button.card[aria-disabled=false], .proceed");
  (isStillThere ? focused : (choice ?? board)).focus({ preventScroll: true });
}
