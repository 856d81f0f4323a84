// The table as it is drawn for play and for replay. Each game supplies its own parts.

import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { formatList, nameOf, say } from "../i18n.js";
import { redraw } from "./animation.js";
import { fitCards } from "./fit.js";
import { openHands } from "./open_hands.js";
import { cardsOf, ring, seatPanel, teamScores } from "./seats.js";
import { reasonFor, sentenceOf, toldIn, withShortNames } from "./sentences.js";
import { scoreSheet } from "./sheet.js";

// How many of a command's last sentences are shown. Reasons for points are shown besides.
const SENTENCES_SHOWN = 2;
// Where a card can be picked.
const PLACES = ["hand", "table"];

export class Board {
  element = h("section.felt", { tabindex: -1, "aria-label": say("The table", "La mesa") });
  #ctx = null;
  #picked = [];

  constructor() {
    new ResizeObserver(() => fitCards(this.element)).observe(this.element);
  }

  /**
   * `ctx` has a `view` and the `events` that led to it, and may have:
   *   act        makes a move for the viewer
   *   recent     events to tell in place of `events`
   *   remark     a sentence to add to them
   *   hinted     the `data-key`s of the cards and buttons to point out
   *   status     what to show in place of whose turn it is; `clock` adds a countdown
   *   tools      buttons beside the viewer's name
   *   sheet      the round's score sheet, which takes the place of the hand
   *   footer     buttons that take the place of the game's own
   */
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
    for (const each of this.element.querySelectorAll("button[data-key]")) {
      each.classList.toggle("hinted", ctx.hinted?.includes(each.dataset.key) ?? false);
    }
  }
}

function layout(ctx) {
  const { view, sheet } = ctx;
  const near = view.seat ?? 0;
  const { centre, hand, controls, prompt, tools } = GAMES[view.game].draw(ctx);
  const cards = view.seat === null ? cardsOf(ctx, near) : hand;
  const buttons = ctx.footer || (ctx.act && (controls ?? []));
  const isOwnTurn = Boolean(ctx.act) && view.to_act.includes(view.seat);
  const status =
    ctx.status || (isOwnTurn ? `${say("Your turn", "Te toca")}. ${prompt}` : waitingFor(view));
  const shortened = (text) => withShortNames(view, text);
  const count =
    sheet && scoreSheet(view, { ...sheet, reasons: fitting(view, sheet.reasons).map(shortened) });
  const isAllUp = Boolean(view.state.hands);
  return [
    teamScores(view),
    isAllUp ? openHands(ctx, centre, count) : ring(ctx, near, centre),
    h(
      "div.news",
      { "aria-live": "polite" },
      view.ruling ? h("p.scored.ruling", reasonFor(view.ruling)) : !sheet && news(ctx),
      ctx.remark && h("p.remark", ctx.remark),
    ),
    h(
      "div.turn",
      { role: "status", classes: { yours: isOwnTurn } },
      status,
      ctx.clock && h("span.clock", { role: "timer", "aria-live": "off" }),
    ),
    !isAllUp && [
      h("div.near", seatPanel(ctx, near), !sheet && ctx.act && [tools, ctx.tools]),
      count || nearHand(cards),
    ],
    buttons && h("div.controls", buttons),
  ];
}

function nearHand(cards) {
  const label = { role: "group", "aria-label": say("Hand", "Cartas") };
  return h("div.hand.fit", { ...label, classes: { many: cards.length > 6 } }, cards);
}

const fitting = (view, reasons) => GAMES[view.game].reasonsToFit?.(view, reasons) ?? reasons;

function news({ view, events, recent = events }) {
  const told = toldIn(view, recent);
  const isReason = ({ type }) => type === "points_scored";
  const latest = told.filter((event) => !isReason(event)).slice(-SENTENCES_SHOWN);
  const reasons = fitting(view, told.filter(isReason));
  return told
    .filter((event) => reasons.includes(event) || latest.includes(event))
    .map((event) =>
      h(
        "p",
        { "data-key": `told-${event.seq}`, classes: { scored: isReason(event) } },
        withShortNames(view, sentenceOf(view, event)),
      ),
    );
}

export function waitingFor(view) {
  const names = withShortNames(view, formatList(view.to_act.map((seat) => nameOf(view, seat))));
  return names && say(`${names} to play`, `Le toca a ${names}`);
}
