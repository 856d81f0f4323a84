// Dragging a card onto another of the same hand, with a mouse, a pen or a finger.

const SLACK_PX = 8;

/** Call on `pointerdown`. `drop` is given the key of the card on which it is let go. */
export function drag(start, drop) {
  if (start.button !== 0) return;
  const card = start.currentTarget;
  const hand = card.parentElement;
  const over = new AbortController();
  let lift = null;

  function follow({ clientX, clientY }) {
    const [x, y] = [clientX - start.clientX, clientY - start.clientY];
    if (!lift && Math.hypot(x, y) < SLACK_PX) return;
    lift?.cancel();
    // An animation, because a redraw in mid-drag would remove a style.
    lift = card.animate([{ translate: `${x}px ${y}px`, zIndex: 5 }], { fill: "forwards" });
  }

  function release({ type, clientX, clientY }) {
    over.abort();
    if (!lift) return;
    lift.cancel();
    swallowClick();
    const distance = (each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    const [target] = [...hand.children].sort((one, other) => distance(one) - distance(other));
    const isNear = target && distance(target) < card.offsetHeight;
    if (type === "pointerup" && isNear && target !== card) drop(target.dataset.key);
  }

  addEventListener("pointermove", follow, { signal: over.signal });
  addEventListener("pointerup", release, { signal: over.signal });
  addEventListener("pointercancel", release, { signal: over.signal });
}

/** The click that ends a drag does not pick the card. */
function swallowClick() {
  const stop = (event) => event.stopPropagation();
  addEventListener("click", stop, { capture: true, signal: AbortSignal.timeout(50) });
}
