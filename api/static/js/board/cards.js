// Cards as elements, with their names for screen readers.

import { back, face } from "../../deck/deck.js";
import { h } from "../dom.js";
import { nameOf, say } from "../i18n.js";

const SUITS = { o: "oros", c: "copas", e: "espadas", b: "bastos" };
const RANKS = { 1: say("ace", "as"), 10: "sota", 11: "caballo", 12: "rey" };

export const numberOf = (code) => parseInt(code, 10);
export const suitName = (code) => SUITS[code.at(-1)];

export function cardName(code) {
  return `${RANKS[numberOf(code)] ?? numberOf(code)} ${say("of", "de")} ${suitName(code)}`;
}

// A card, face down if `code` is null. One with the same `data-key` as before slides to its new
// place, and one with `data-from` slides from the element that had that key.
export function card(code, attributes = {}) {
  const name = code ? { role: "img", "aria-label": cardName(code), "data-key": code } : {};
  return h("span.card", { ...name, ...attributes }, code ? face(code) : back());
}

/** It stays focusable when there is no `onclick`, so that it can be read. */
export function cardButton(code, onclick, attributes = {}) {
  const name = code ? { "aria-label": cardName(code), "data-key": code } : {};
  const state = { onclick: onclick || null, "aria-disabled": !onclick };
  return h("button.card", { ...name, ...state, ...attributes }, code ? face(code) : back());
}

/** The cards of a trick, each over its player's name. */
export function trick(view, plays, winner = null, classes = {}) {
  const play = ({ seat, card: code }) =>
    h(
      `figure.side-${view.seats[seat].side}`,
      { "data-key": `play-${code}`, classes: { winning: seat === winner } },
      card(code, { "data-from": `seat-${seat}` }),
      h("figcaption", nameOf(view, seat)),
    );
  return h("div.trick.fit", { classes }, plays.map(play));
}

/** A line of labelled figures. Each entry is a label and a value, or false. */
export function facts(...entries) {
  const fact = ([label, value]) => h("div", h("dt", label), h("dd", value));
  return h("dl.facts", entries.filter(Boolean).map(fact));
}

/** By suit and then by number, as the server spells a set of cards. */
export function inOrder(codes) {
  const place = (code) => "oceb".indexOf(code.at(-1)) * 100 + numberOf(code);
  return codes.toSorted((one, other) => place(one) - place(other));
}

/** The state once a card has left a hand, for showing a move before what followed from it. */
export function withoutCard(state, seat, code) {
  const without = (cards) => cards.filter((each) => each !== code);
  return {
    ...state,
    hand: without(state.hand),
    hands: state.hands?.map(without),
    hand_sizes: state.hand_sizes.with(seat, state.hand_sizes[seat] - 1),
  };
}

/** A hand in which a click plays the card, if `legal` has that play. */
export function handToPlay({ view, act }) {
  const plays = view.legal.filter((action) => action.type === "play");
  return view.state.hand.map((code) => {
    const play = plays.find((action) => action.card === code);
    const classes = { barred: plays.length && !play };
    return cardButton(code, play && (() => act(play)), { classes, "data-from": "stock" });
  });
}
