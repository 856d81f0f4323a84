// The table as it is drawn for play and for replay. Each game supplies its own parts.

import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { LEVELS, RULES, cardCount, formatList, nameOf, roundName, say, sideName } from "../i18n.js";
import { card } from "./cards.js";
import { redraw } from "./animation.js";

const MAX_MESSAGES = 9;
// Where a card can be picked.
const PLACES = ["hand", "table"];
// Events that the board already shows.
const UNLOGGED = new Set([
  "cards_dealt",
  "stock_drawn",
  "turn_passed",
  "table_closed",
  "round_ended",
]);

export const isLogged = (event) => !UNLOGGED.has(event.type);

export class Board {
  element = h("section.felt", { tabindex: -1, "aria-label": say("The table", "La mesa") });
  #ctx = null;
  #picked = [];

  /** `ctx` is `{view, events}`. A live one adds `isLive`, `recent`, and `act` for its player. */
  draw(ctx) {
    const isNewStep = ctx.events !== this.#ctx?.events;
    const placeIn = ({ view }, code) => PLACES.find((place) => view.state[place]?.includes(code));
    const hasStayed = (code) => placeIn(ctx, code) === placeIn(this.#ctx, code);
    this.#picked = this.#picked.filter(hasStayed);
    this.#ctx = ctx;
    const pick = (codes) => {
      this.#picked = codes;
      this.draw(this.#ctx);
    };
    const view = ctx.act ? ctx.view : { ...ctx.view, legal: [] };
    redraw(this.element, layout({ ...ctx, view, picked: this.#picked, pick }), isNewStep);
  }
}

function layout(ctx) {
  const { view, events } = ctx;
  const game = GAMES[view.game];
  const near = view.seat ?? 0;
  const { centre, hand, controls, hint } = game.draw(ctx);
  return [
    heading(view, game),
    h(
      "div.others",
      { classes: { crowded: view.seats.length > 4 } },
      others(view, near).map((seat) => seatPanel(ctx, seat, true)),
    ),
    h("div.centre", centre),
    h("div.news", { "aria-live": "polite" }, messageList(ctx.recent ?? events)),
    h(
      "div.own",
      { classes: { pinned: ctx.act } },
      h(
        "p.turn",
        { role: "status", classes: { yours: isOwnTurn(ctx) } },
        isOwnTurn(ctx) ? `${say("Your turn", "Te toca")}. ${hint}` : waitingFor(view),
        view.deadline && ctx.isLive && h("span.clock", { role: "timer", "aria-live": "off" }),
      ),
      h("div.near", seatPanel(ctx, near, view.seat === null), view.seat !== null && ownHand(hand)),
      ctx.act && h("div.controls", controls),
    ),
  ];
}

const isOwnTurn = ({ view, act }) => Boolean(act) && view.to_act.includes(view.seat);

function ownHand(cards) {
  const classes = { some: cards.length > 3, many: cards.length > 5 };
  return h("div.hand", { role: "group", "aria-label": say("Hand", "Mano"), classes }, cards);
}

/** From the viewer's left to the viewer's right. */
function others(view, near) {
  const count = view.seats.length;
  const following = Array.from({ length: count - 1 }, (_, step) => (near + step + 1) % count);
  return view.options.direction === "clockwise" ? following : following.toReversed();
}

function heading(view, game) {
  const { target } = view.options;
  const details = [RULES[view.rules], game.lengths && roundName(view.round)];
  if (target) details.push(say(`to ${target}`, `a ${target}`));
  const scores = view.scores.map((score, side) =>
    h(`li.side-${side}`, h("span", teamName(view, side)), h("b", score)),
  );
  return h(
    "div.heading",
    h("h1", game.title, h("small", details.filter(Boolean).join(" · "))),
    game.lengths && h("ul.scores", { "aria-label": say("Score", "Tanteo") }, scores),
  );
}

function teamName(view, side) {
  const isInTeams = view.seat !== null && view.scores.length === 2 && view.seats.length > 2;
  if (!isInTeams) return sideName(view, side);
  return side === view.seats[view.seat].side ? say("Us", "Nosotros") : say("Them", "Ellos");
}

function messageList(events) {
  return events
    .filter(isLogged)
    .slice(-MAX_MESSAGES)
    .map(({ type, seq, sentence }) =>
      h(type === "points_scored" ? "p.scored" : "p", { "data-key": `told-${seq}` }, sentence),
    );
}

function waitingFor(view) {
  const names = formatList(view.to_act.map((seat) => nameOf(view, seat)));
  return names && say(`${names} to play`, `Turno de ${names}`);
}

function seatPanel(ctx, seat, withCards) {
  const { view } = ctx;
  const game = GAMES[view.game];
  const { side, bot } = view.seats[seat];
  const notes = [
    view.away.includes(seat) ? say("away", "ausente") : view.seats.length < 4 && LEVELS[bot],
    seat === view.dealer && say("dealer", "reparte"),
    seat !== view.seat && side === view.seats[view.seat]?.side && say("partner", "de tu equipo"),
    ...game.notes(view, seat),
  ];
  const speech = view.status === "playing" && game.speech?.(view, seat);
  return h(
    `div.seat.side-${side}`,
    { "data-key": `seat-${seat}`, classes: { due: view.to_act.includes(seat) } },
    h("b.name", nameOf(view, seat)),
    h("small", notes.filter(Boolean).join(" · ")),
    withCards && seatCards(ctx, seat),
    speech && h("q", speech),
  );
}

function seatCards(ctx, seat) {
  const { state, game } = ctx.view;
  const size = state.hand_sizes[seat];
  const known = state.hands?.[seat] ?? GAMES[game].known?.(ctx.view, seat) ?? [];
  const cards = Array.from({ length: size }, (_, position) =>
    known[position]
      ? card(known[position])
      : card(null, GAMES[game].back?.(ctx, seat, position, "back")),
  );
  const classes = { open: known.length };
  return h("div.fan", { role: "group", "aria-label": cardCount(size), classes }, cards);
}
