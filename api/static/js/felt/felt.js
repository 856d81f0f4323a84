// The table as it is drawn for play and for replay. Each game fills in what is its own.

import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { LEVELS, RULES, cardCount, listing, nameOf, roundName, say, sideName } from "../words.js";
import { card } from "./cards.js";
import { redraw } from "./motion.js";

const MOST_SENTENCES = 9;
// Where a card can be picked.
const PLACES = ["hand", "table"];
// What the cards show well enough.
const UNSPOKEN = new Set([
  "cards_dealt",
  "stock_drawn",
  "turn_passed",
  "table_closed",
  "round_ended",
]);

export const isWorthTelling = (event) => !UNSPOKEN.has(event.type);

export class Felt {
  element = h("section.felt", { tabindex: -1, "aria-label": say("The table", "La mesa") });
  #scene = null;
  #picked = [];

  /** A scene is `{view, events}`. A live one adds `isLive`, `news`, and `act` for its player. */
  draw(scene) {
    const isNews = scene.events !== this.#scene?.events;
    const placeIn = ({ view }, code) => PLACES.find((place) => view.state[place]?.includes(code));
    const hasStayed = (code) => placeIn(scene, code) === placeIn(this.#scene, code);
    this.#picked = this.#picked.filter(hasStayed);
    this.#scene = scene;
    const pick = (codes) => {
      this.#picked = codes;
      this.draw(this.#scene);
    };
    const view = scene.act ? scene.view : { ...scene.view, legal: [] };
    redraw(this.element, layout({ ...scene, view, picked: this.#picked, pick }), isNews);
  }
}

function layout(scene) {
  const { view, events } = scene;
  const game = GAMES[view.game];
  const near = view.seat ?? 0;
  const { centre, hand, controls, hint } = game.draw(scene);
  return [
    heading(view, game),
    h(
      "div.others",
      { marks: { crowded: view.seats.length > 4 } },
      others(view, near).map((seat) => place(scene, seat, true)),
    ),
    h("div.centre", centre),
    h("div.news", { "aria-live": "polite" }, news(scene.news ?? events)),
    h(
      "div.own",
      { marks: { pinned: scene.act } },
      h(
        "p.turn",
        { role: "status", marks: { yours: isDue(scene) } },
        isDue(scene) ? `${say("Your turn", "Te toca")}. ${hint}` : waitingFor(view),
        view.deadline && scene.isLive && h("span.clock", { role: "timer", "aria-live": "off" }),
      ),
      h("div.near", place(scene, near, view.seat === null), view.seat !== null && held(hand)),
      scene.act && h("div.controls", controls),
    ),
  ];
}

const isDue = ({ view, act }) => Boolean(act) && view.to_act.includes(view.seat);

function held(cards) {
  const marks = { some: cards.length > 3, many: cards.length > 5 };
  return h("div.hand", { role: "group", "aria-label": say("Hand", "Mano"), marks }, cards);
}

/** From the viewer's left to the viewer's right. */
function others(view, near) {
  const count = view.seats.length;
  const following = Array.from({ length: count - 1 }, (_, step) => (near + step + 1) % count);
  return view.options.direction === "clockwise" ? following : following.toReversed();
}

function heading(view, game) {
  const { target } = view.options;
  const terms = [RULES[view.rules], game.lengths && roundName(view.round)];
  if (target) terms.push(say(`to ${target}`, `a ${target}`));
  const scores = view.scores.map((score, side) =>
    h(`li.side-${side}`, h("span", teamName(view, side)), h("b", score)),
  );
  return h(
    "div.heading",
    h("h1", game.title, h("small", terms.filter(Boolean).join(" · "))),
    game.lengths && h("ul.scores", { "aria-label": say("Score", "Tanteo") }, scores),
  );
}

function teamName(view, side) {
  const isInTeams = view.seat !== null && view.scores.length === 2 && view.seats.length > 2;
  if (!isInTeams) return sideName(view, side);
  return side === view.seats[view.seat].side ? say("Us", "Nosotros") : say("Them", "Ellos");
}

function news(events) {
  return events
    .filter(isWorthTelling)
    .slice(-MOST_SENTENCES)
    .map(({ type, seq, sentence }) =>
      h("p", { "data-key": `told-${seq}`, marks: { scored: type === "points_scored" } }, sentence),
    );
}

function waitingFor(view) {
  const names = listing(view.to_act.map((seat) => nameOf(view, seat)));
  return names && say(`${names} to play`, `Turno de ${names}`);
}

function place(scene, seat, withCards) {
  const { view } = scene;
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
    { "data-key": `seat-${seat}`, marks: { due: view.to_act.includes(seat) } },
    h("b.name", nameOf(view, seat)),
    h("small", notes.filter(Boolean).join(" · ")),
    withCards && fan(scene, seat),
    speech && h("q", speech),
  );
}

function fan(scene, seat) {
  const { state, game } = scene.view;
  const size = state.hand_sizes[seat];
  const known = state.hands?.[seat] ?? GAMES[game].known?.(scene.view, seat) ?? [];
  const cards = Array.from({ length: size }, (_, position) =>
    known[position]
      ? card(known[position])
      : card(null, GAMES[game].back?.(scene, seat, position, "back")),
  );
  const marks = { open: known.length };
  return h("div.fan", { role: "group", "aria-label": cardCount(size), marks }, cards);
}
