import { button, h } from "../dom.js";
import { card, cardButton, cardName, facts } from "../board/cards.js";
import { drag } from "../board/dragging.js";
import { cardCount, nameOf, say } from "../i18n.js";

export const title = "Dedo Cagado";
export const coverCards = ["10c", "1b", "10e"];
export const blurb = say("Pair off, and dodge the ace.", "Haz parejas y esquiva el as.");
export const rules = {
  house: say(
    "The ace of bastos has no partner. You lay down your own pairs, at any moment.",
    "El as de bastos no tiene pareja. Cada cual descarta sus parejas cuando quiere.",
  ),
  traditional: say(
    "One of three aces is left over. The table lays down your pairs for you.",
    "Sobra uno de los tres ases. La mesa descarta las parejas por ti.",
  ),
};

export const sides = (_, seats) => seats;

// The odd card's sentence names the loser, and these would only list everyone else.
export const untold = ["points_scored", "game_ended"];

export function outcome(view) {
  const { seat } = view.seats.find(({ side }) => !view.winners.includes(side));
  if (seat === view.seat) return say("You are the Dedo Cagado", "Eres el Dedo Cagado");
  const name = nameOf(view, seat);
  return say(`${name} is the Dedo Cagado`, `${name} es el Dedo Cagado`);
}

/** Only the two seats are told which card it was. */
export function detail({ type, data }) {
  return type === "card_drawn" && data.card && cardName(data.card);
}

// Bots wait longer, so that a person can hide the card just drawn.
export const pace = 2;

export function draw(ctx) {
  const { view } = ctx;
  const draws = view.legal.filter((action) => action.type === "draw");
  const source = draws.length > 0 && nameOf(view, view.state.source);
  return {
    centre: draws.length ? offered(ctx, draws) : discarded(view.state),
    hand: view.state.hand.map((code) => handCard(ctx, code)),
    controls: view.state.hand.length > 0 && controls(ctx),
    tools: keepButton(ctx),
    prompt: source
      ? say(`Draw a card from ${source}.`, `Roba una carta a ${source}.`)
      : say("Discard your pairs, or keep them.", "Tira tus parejas, o guárdalas."),
  };
}

function offered(ctx, draws) {
  const choice = (action) =>
    cardButton(null, () => ctx.act(action), {
      ...back(ctx, ctx.view.state.source, action.position, "offered"),
      "aria-label": say(
        `Draw card ${action.position + 1}`,
        `Robar la carta ${action.position + 1}`,
      ),
    });
  return h("div.offered.spread.fit", draws.map(choice));
}

function discarded({ discarded: cards, odd_card }) {
  const top = odd_card
    ? card(odd_card, { "data-key": "odd" })
    : cards.slice(-2).map((code) => card(code));
  return [
    facts([say("Discarded", "Descartes"), cardCount(cards.length)]),
    h("div.spread.fit", top),
  ];
}

const mayReorder = ({ view, act }) => act && view.state.reorderings_left[view.seat] > 0;
const discardsIn = (view) => view.legal.filter((action) => action.type === "discard");

function handCard(ctx, code) {
  const { view, events, act, picked, pick } = ctx;
  const { hand } = view.state;
  const isPair = ({ cards }) => cards.includes(code) && cards.includes(picked[0]);
  const discard = code !== picked[0] && discardsIn(view).find(isPair);
  function choose() {
    pick(discard || code === picked[0] ? [] : [code]);
    return discard && act(discard, { anyTime: true });
  }
  const drop = (target) => move(ctx, hand.indexOf(code), hand.indexOf(target));
  const drawn = events.find(({ type, data }) => type === "card_drawn" && data.card === code);
  return cardButton(code, act && choose, {
    "aria-pressed": picked.includes(code),
    "data-from": drawn && `offered-${drawn.data.source}-${drawn.data.position}`,
    onpointerdown: mayReorder(ctx) ? (event) => drag(event, drop) : null,
    classes: { movable: mayReorder(ctx), matching: discard },
  });
}

function move({ act }, from, to) {
  return act({ type: "move", from, to }, { anyTime: true });
}

/** A card moved to its own place tells the bots to go on. */
function keepButton(ctx) {
  const mayKeep = ctx.view.awaited && discardsIn(ctx.view).length > 0 && mayReorder(ctx);
  return mayKeep && button(say("Keep", "Guardar"), () => move(ctx, 0, 0), "button.keep");
}

function controls(ctx) {
  const { view, act, picked } = ctx;
  const { hand } = view.state;
  const from = hand.indexOf(picked[0]);
  const canGo = (step) => mayReorder(ctx) && from >= 0 && from + step in hand;
  // Not `disabled`, which would drop the focus as the card reaches the end.
  const moveButton = (step, arrow, label) =>
    h(
      "button",
      {
        "data-key": `nudge${step}`,
        "aria-label": label,
        "aria-disabled": !canGo(step),
        onclick: () => canGo(step) && move(ctx, from, from + step),
      },
      arrow,
    );
  const shuffle = () => act({ type: "shuffle" }, { anyTime: true });
  const hasPairs = discardsIn(view).length > 0;
  return [
    moveButton(-1, "←", say("Move the card left", "Mover la carta a la izquierda")),
    moveButton(1, "→", say("Move the card right", "Mover la carta a la derecha")),
    h(
      "button.shuffle",
      { "data-key": "shuffle", disabled: !mayReorder(ctx), onclick: shuffle },
      say("Shuffle", "Barajar"),
    ),
    hasPairs &&
      h("button.main", { onclick: () => discardAll(ctx) }, say("Discard pairs", "Tirar parejas")),
  ];
}

async function discardAll({ view, act }) {
  try {
    while (discardsIn(view).length) view = await act(discardsIn(view)[0], { anyTime: true });
  } catch (error) {
    // Someone has drawn half of a pair. The table shows that, and offers what pairs are left.
    if (error.code !== "card_not_held" && error.code !== "game_over") throw error;
  }
}

export function notes({ state }, seat) {
  const size = state.hand_sizes[seat];
  return [state.safe.includes(seat) ? say("safe", "a salvo") : cardCount(size)];
}

/** Everyone sees which position a card comes from, though not what it is. */
export function back({ view, events }, seat, position, place) {
  const { type, data = {} } = events[0] ?? {};
  const isOwn = data.seat === seat;
  const isMoved =
    isOwn && type === "card_moved" && position === data.to && position !== data.origin;
  const isDrawn =
    isOwn &&
    type === "card_drawn" &&
    events.every((event) => event.type !== "pair_laid_down") &&
    position === view.state.hand_sizes[seat] - 1;
  const origin = isMoved
    ? `${place}-${seat}-${data.origin}`
    : (data.card ?? `back-${data.source}-${data.position}`);
  return {
    "data-key": `${place}-${seat}-${position}`,
    "data-moved": isMoved || isDrawn ? origin : null,
    classes: { fresh: isMoved || isDrawn, shuffled: isOwn && type === "hand_shuffled" },
  };
}
