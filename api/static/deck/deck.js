// Draws the cards of the Spanish deck, 100 by 154, from the parts in art.svg.

import { ACES, FIGURES, HELD, LONG_PIPS, ROUND_PIPS } from "./layouts.js";

const ART = new URL("art.svg", import.meta.url);
const OUTLINE = "#2e2018";
const CREAM = "#fdf6e3";

// Long signs are squat in the corner: at their true proportions they would be hairlines.
const ROUND = { pips: ROUND_PIPS, corner: "translate(15 41) scale(0.38)" };
const LONG = { pips: LONG_PIPS, corner: "translate(15.5 45) scale(0.58 0.32)" };

// `pinta` is the number of breaks in the frame, by which players know a suit from the card's edge.
const SUITS = {
  o: { sign: "oros", pinta: 0, robe: "#e59a1c", ink: "#8a5200", ...ROUND },
  c: { sign: "copas", pinta: 1, robe: "#cc2f2a", ink: "#b0211f", ...ROUND },
  e: { sign: "espadas", pinta: 2, robe: "#2f6db8", ink: "#1c4c8f", ...LONG },
  b: { sign: "bastos", pinta: 3, robe: "#38914a", ink: "#1d6630", ...LONG },
};

/** The face of a card such as "7o" or "12b". */
export function face(card) {
  const [, number, letter] = /^([1-9]|1[0-2])([oceb])$/.exec(card) ?? [];
  if (!number) throw new RangeError(`${card} is not a card of the Spanish deck`);
  const suit = SUITS[letter];
  // Turned over, a 6 would read as a 9.
  const extras = number === "6" || number === "9" ? [part("underline")] : [];
  return blank(
    frame(suit),
    ...picture(number, suit),
    numeral(number, suit, "translate(9 19.5)"),
    part(suit.sign, { transform: suit.corner }),
    numeral(number, suit, "translate(91.5 138) rotate(180) scale(0.72)", ...extras),
  );
}

/** The back, which is the same either way up. */
export function back() {
  return blank(part("back"));
}

function blank(...drawing) {
  const paper = { x: 0.5, y: 0.5, width: 99, height: 153, rx: 7, fill: CREAM, stroke: "#a89a7c" };
  const pen = { stroke: OUTLINE, "stroke-linecap": "round", "stroke-linejoin": "round" };
  return element(
    "svg",
    { viewBox: "0 0 100 154", width: "100%", height: "100%", "aria-hidden": "true" },
    element("rect", paper),
    element("g", pen, ...drawing),
  );
}

function frame({ pinta, ink }) {
  const gap = 9;
  const dash = (90 - pinta * gap) / (pinta + 1);
  const edge = Array(pinta + 1)
    .fill(`h${dash}`)
    .join(`m${gap} 0`);
  return element("path", { d: `M5 5${edge}V149M5 5V149${edge}`, fill: "none", stroke: ink });
}

function picture(number, { sign, robe, pips }) {
  if (number === "1") return ACES[sign].map(([id, ...spot]) => place(id, ...spot));
  if (number in pips) return pips[number].map((spot) => place(sign, ...spot));
  return [place(sign, ...HELD[sign]), part(FIGURES[number], { color: robe })];
}

function numeral(number, { ink }, transform, ...extras) {
  const centres = number.length === 1 ? [6.5] : [3.5, number === "11" ? 13 : 14.2];
  const digits = [...number].map((digit, index) => part(`digit-${digit}`, { x: centres[index] }));
  const pen = { fill: "none", stroke: ink, "stroke-width": 3.6 };
  return element("g", { transform, ...pen }, ...digits, ...extras);
}

function place(id, x, y, scale, turn = 0) {
  return part(id, { transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})` });
}

function part(id, attributes = {}) {
  return element("use", { href: `${ART}#${id}`, ...attributes });
}

function element(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
