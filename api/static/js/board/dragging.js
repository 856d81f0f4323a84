// Dragging a card onto another of the same hand, with a mouse, a pen or a finger.

const THRESHOLD_PX = 8;

/** Call on `pointerdown`. `drop` is given the key of the card on which it is let go. */
export function drag(start, drop) {
  if (start.button !== 0) return;
  const card = start.currentTarget;
  const hand = card.parentElement;
  const listeners = new AbortController();
  let animation = null;

  function follow({ clientX, clientY }) {
    const [x, y] = [clientX - start.clientX, clientY - start.clientY];
    if (!animation && Math.hypot(x, y) < THRESHOLD_PX) return;
    animation?.cancel();
    // An animation, because a redraw in mid-drag would remove a style.
    animation = card.animate([{ translate: `${x}px ${y}px`, zIndex: 5 }], { fill: "forwards" });
  }

  function release({ type, clientX, clientY }) {
    listeners.abort();
    if (!animation) return;
    animation.cancel();
    suppressClick();
    const distance = (each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    const [target] = [...hand.children].sort((one, other) => distance(one) - distance(other));
    const isNear = target && distance(target) < card.offsetHeight;
    if (type === "pointerup" && isNear && target !== card) drop(target.dataset.key);
  }

  addEventListener("pointermove", follow, { signal: listeners.signal });
  addEventListener("pointerup", release, { signal: listeners.signal });
  addEventListener("pointercancel", release, { signal: listeners.signal });
}

/** The click that ends a drag does not pick the card. */
function suppressClick() {
  const stop = (event) => event.stopPropagation();
  addEventListener("click", stop, { capture: true, signal: AbortSignal.timeout(50) });
}
