// The table with all cards up. Every hand has an equal share of one of two facing rows.

import { h } from "../dom.js";
import { nameOf } from "../i18n.js";
import { cardsOf, seatPanel } from "./seats.js";

/** The seats go round in the order of play, from the first in the near row. */
export function openHands(ctx, centre, sheet) {
  const { seats, options, state } = ctx.view;
  const numbers = seats.map(({ seat }) => seat);
  const near = numbers.slice(0, Math.floor(seats.length / 2));
  const far = numbers.slice(near.length).toReversed();
  const row = (each) =>
    h(
      "div.hands",
      (options.direction === "clockwise" ? each.toReversed() : each).map((seat) => [
        seatPanel(ctx, seat),
        hand(ctx, seat),
      ]),
    );
  const classes = { "played-out": sheet && state.hand_sizes.every((size) => !size) };
  return h(
    "div.all-up",
    { classes, "data-game": ctx.view.game },
    row(far),
    h("div.middle", h("div.centre", centre), sheet),
    row(near),
  );
}

function hand(ctx, seat) {
  const label = { role: "group", "aria-label": nameOf(ctx.view, seat) };
  return h("div.fan.fit", { ...label, "data-key": `hand-${seat}` }, cardsOf(ctx, seat));
}
