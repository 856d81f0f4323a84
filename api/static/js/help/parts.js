// What each game's help is made of.

import { card } from "../board/cards.js";
import { h } from "../dom.js";
import { say } from "../i18n.js";

/** Strings become paragraphs, and anything false is left out. */
export function section(title, ...content) {
  const parts = content.map((each) => (typeof each === "string" ? h("p", each) : each));
  return h("section", h("h3", title), parts);
}

/** Each picture is a caption and the cards above it. */
export function pictures(name, ...entries) {
  const picture = ([caption, ...codes]) =>
    h(
      "figure",
      h(
        "div",
        codes.map((code) => card(code)),
      ),
      h("figcaption", caption),
    );
  return h("div.pictures", { "data-key": name }, entries.map(picture));
}

/** The entries of `terms` for a deal played out, and for who plays together. */
export const ROUND_AND_SIDE = [
  [
    "round",
    say("Round", "Mano"),
    say(
      "One deal of the cards, played to its end. A game is one round or more.",
      "Un reparto de cartas, jugado hasta el final. Una partida tiene una mano o varias.",
    ),
  ],
  [
    "side",
    say("Side", "Bando"),
    say(
      "A player alone, or a team whose partners sit apart and share their points.",
      "Un jugador solo, o un equipo, cuyos compañeros se sientan alternados y suman juntos.",
    ),
  ],
];

/** Each entry is a code of the server's, its name and its meaning; or false. */
export function terms(...entries) {
  const term = ([code, name, meaning]) =>
    h("div", { "data-key": code }, h("dt", name), h("dd", meaning));
  return h("dl.terms", entries.filter(Boolean).map(term));
}
