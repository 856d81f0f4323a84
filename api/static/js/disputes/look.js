// What an arbiter sees of a round: each seat's cards at any of its moves, and all that happened.

import { loggedIn, sentenceOf } from "../board/sentences.js";
import { field, h, select } from "../dom.js";
import { pictures } from "../help/parts.js";
import { nameOf, say } from "../i18n.js";

/** `at` is the place of the move in view, or one past the last. `seek` is given another. */
export function roundLook(view, { moves, state, over, events }, at, seek) {
  const last = over
    ? say("The end of the round", "El final de la mano")
    : say("At the time of the look", "En el momento de mirar");
  const choices = [...moves.map(({ sentence }, place) => `${place + 1}. ${sentence}`), last];
  const step = (label, to) =>
    h(
      "button",
      {
        type: "button",
        "data-key": label,
        "data-repeats": true,
        "aria-disabled": !choices[to],
        onclick: () => choices[to] && seek(to),
      },
      label,
    );
  const numbers = new Map(moves.map(({ first_seq }, place) => [first_seq, place + 1]));
  const line = (event) =>
    h(
      "li",
      {
        value: numbers.get(event.seq),
        classes: { scored: event.type === "points_scored" },
        "aria-current": event.seq === moves[at]?.first_seq ? "step" : null,
      },
      sentenceOf(view, event),
    );
  const onchange = ({ target }) => seek(Number(target.value));
  return h(
    "div.look",
    field(
      say("The cards just before", "Las cartas justo antes de"),
      select({ name: "move", onchange }, [...choices.entries()], at),
    ),
    h("p.row", step(say("Previous", "Anterior"), at - 1), step(say("Next", "Siguiente"), at + 1)),
    cardsIn(view, moves[at]?.before ?? state),
    h("ol", loggedIn(view, events).map(line)),
  );
}

function cardsIn(view, { hands, table = [], trick = [], trump }) {
  const faceUp = [
    [say("On the table", "En la mesa"), ...table, ...trick.map(({ card }) => card)],
    [say("Trump", "Triunfo"), ...(trump ? [trump] : [])],
  ];
  const none = say("no cards", "sin cartas");
  const held = hands.map((cards, seat) => [
    cards.length ? nameOf(view, seat) : `${nameOf(view, seat)}: ${none}`,
    ...cards,
  ]);
  return [pictures("hands", ...held), pictures("table", ...faceUp.filter((each) => each[1]))];
}
