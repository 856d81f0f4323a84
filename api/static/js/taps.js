// Drops the taps and key presses that were not meant, before any handler or link sees them: the
// second of a double tap, and one on a control that has just taken another's place.
// A control that is meant to be pressed many times in a row has the attribute `data-repeats`.

const DOUBLE_TAP_MS = 500;
// How far the second tap of a double tap may land from the first, and how far it usually does.
const DOUBLE_TAP_PX = 30;
const SAME_SPOT_PX = 8;
// A finger that is on its way cannot be stopped in less.
const REACTION_MS = 400;

const CONTROLS = "button, a[href], summary, select, label, input";
const DISABLED = ":disabled, [aria-disabled=true]";
const TYPED_IN = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

// Switching the language reloads the page between the two taps.
const isReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";

let lastTap = null;
let lastPress = null;
let lastInputAt = -Infinity;
// What the page has lately looked like, oldest first, each as `{at, places, focused}`.
let layouts = [];
let isLayoutDue = false;

export function guardTaps() {
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
  for (const type of ["resize", "focusin"]) addEventListener(type, noteLayout);
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(noteLayout).observe(document.body, changes);
}

/** A list opens, and a control takes the focus, before there is a click. */
function onMouseDown(event) {
  const isOnControl = controlOf(event.target) && !event.target.matches(TYPED_IN);
  if (isOnControl && (isSecondTap(event) || isDisplaced(event))) event.preventDefault();
}

function onClick(event) {
  const { target, timeStamp: at, clientX: x, clientY: y } = event;
  // A label passes its click on to its input. A click with no count comes from a key or a script.
  if (target === lastTap?.passesTo) return void (lastTap.passesTo = null);
  if (!event.detail) return;
  if (isSecondTap(event)) {
    if (lastTap) lastTap.at = at;
    return drop(event);
  }
  if (isDisplaced(event)) return drop(event);
  const control = controlOf(target);
  const places = placesOfControls((each) => each.getBoundingClientRect());
  const passesTo = control?.control === target ? null : control?.control;
  lastTap = { at, x, y, control, places, passesTo };
  lastPress = null;
  lastInputAt = at;
}

function onKeyDown(event) {
  const { key, target, repeat, timeStamp: at } = event;
  const control = controlOf(target);
  const isTyping = target.matches?.(key === "Enter" ? "textarea" : TYPED_IN);
  if (!["Enter", " "].includes(key) || isTyping) {
    lastPress = null;
    lastInputAt = at;
    return;
  }
  const isAgain = repeat || (lastPress && at - lastPress.at < DOUBLE_TAP_MS);
  if (isAgain && control && !mayRepeat(control, lastPress)) {
    lastPress = { ...lastPress, at };
    return drop(event);
  }
  const meant = layoutAimedAt(at)?.focused;
  if (control && meant && meant !== control) return drop(event);
  lastPress = { at, control };
  lastInputAt = at;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function controlOf(target) {
  const control = target?.closest?.("label") ?? target?.closest?.(CONTROLS);
  return control && !control.matches(DISABLED) ? control : null;
}

const mayRepeat = (control, last) => control === last?.control && "repeats" in control.dataset;

/** A quick tap on a neighbour that was already there, such as a pair's other card, is meant. */
function isSecondTap({ target, timeStamp, clientX: x, clientY: y }) {
  if (!lastTap) return isReloaded && timeStamp < DOUBLE_TAP_MS;
  if (timeStamp - lastTap.at >= DOUBLE_TAP_MS || target.matches?.(TYPED_IN)) return false;
  const control = controlOf(target);
  if (control && control === lastTap.control) return !mayRepeat(control, lastTap);
  const distance = Math.hypot(x - lastTap.x, y - lastTap.y);
  if (distance > DOUBLE_TAP_PX) return false;
  // The dialog's backdrop and the felt also answer to a tap.
  if (!control) return Boolean(lastTap.control);
  return distance < SAME_SPOT_PX || !wasAt(lastTap.places, control, x, y);
}

/** Whether another control was under the finger when it set out. */
function isDisplaced({ target, timeStamp, clientX, clientY }) {
  const control = controlOf(target);
  const places = control && layoutAimedAt(timeStamp)?.places;
  if (!places) return false;
  const [seen, laid] = [control.getBoundingClientRect(), layoutBox(control)];
  const [x, y] = [clientX - seen.x + laid.x, clientY - seen.y + laid.y];
  return !wasAt(places, control, x, y) && [...places.values()].some(({ box }) => holds(box, x, y));
}

/** What follows at once from the user's own input is no surprise, so it counts as seen. */
function layoutAimedAt(time) {
  const seenAt = Math.max(time - REACTION_MS, lastInputAt + DOUBLE_TAP_MS);
  const layout = layouts.findLast(({ at }) => at <= seenAt);
  return layout === layouts.at(-1) ? null : layout;
}

function noteLayout() {
  if (isLayoutDue) return;
  isLayoutDue = true;
  requestAnimationFrame(() => {
    isLayoutDue = false;
    const at = performance.now();
    const oldest = layouts.findLastIndex((each) => each.at < at - REACTION_MS);
    const focused = controlOf(document.activeElement);
    layouts = layouts.slice(Math.max(0, oldest));
    layouts.push({ at, places: placesOfControls(layoutBox), focused });
  });
}

function placesOfControls(boxOf) {
  const layer = document.querySelector("dialog[open]") ?? document;
  const controls = [...layer.querySelectorAll(CONTROLS)].filter(controlOf);
  return new Map(controls.map((each) => [each, { box: boxOf(each), words: each.textContent }]));
}

/** Where an element is laid out, which neither scrolling nor an animation changes. */
function layoutBox(element) {
  const box = { x: 0, y: 0, width: element.offsetWidth, height: element.offsetHeight };
  for (let each = element; each; each = each.offsetParent) {
    box.x += each.offsetLeft;
    box.y += each.offsetTop;
  }
  return box;
}

function wasAt(places, control, x, y) {
  const place = places.get(control);
  return place?.words === control.textContent && holds(place.box, x, y);
}

function holds(box, x, y) {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}
