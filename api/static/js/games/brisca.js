import { h } from "../dom.js";
import { card, cardName, facts, handToPlay, suitName, trick, withoutCard } from "../board/cards.js";
import { say } from "../i18n.js";

export const title = "La Brisca";
export const coverCards = ["3c", "1c", "12c"];
export const blurb = say("Take the tricks that carry points.", "Gana las bazas que valen puntos.");
export const rules = {
  house: say(
    "Follow suit or trump. The ace of trumps earns a bonus, and so does taking every trick.",
    "Hay que asistir o fallar. El as de triunfo da un punto, y llevarse todas las bazas, otro.",
  ),
  traditional: say(
    "Play any card, and exchange a low trump for the turned card. Four or six play in teams.",
    "Se juega cualquier carta y se puede cambiar la muestra. Cuatro o seis juegan por equipos.",
  ),
};

export const lengths = () => ({ short: { target: 1 }, full: {} });

export const sides = (preset, seats) => (preset === "traditional" && seats % 2 === 0 ? 2 : seats);

export function draw(ctx) {
  const { view, act } = ctx;
  const { state } = view;
  const exchange = view.legal.find((action) => action.type === "exchange");
  const [give, take] = [exchange && cardName(exchange.card), cardName(state.trump)];
  const words = say(`Exchange: ${give} for ${take}`, `Cambiar: ${give} por ${take}`);
  return {
    centre: [
      facts(
        [say("Trumps", "Triunfo"), suitName(state.trump)],
        [say("Stock", "Mazo"), state.stock_size],
      ),
      h(
        "div.strip",
        pack(state),
        trick(view, state.last_trick, state.takers.at(-1), { past: true }),
      ),
      trick(view, state.trick, state.taker),
    ],
    hand: handToPlay(ctx),
    controls:
      exchange && h("button", { "data-key": "exchange", onclick: () => act(exchange) }, words),
    prompt: say("Play a card.", "Juega una carta."),
  };
}

function pack({ trump, stock_size }) {
  // Once it is drawn this is only a reminder, and the card itself is elsewhere.
  const attributes = stock_size ? {} : { "data-key": "reminder", classes: { gone: true } };
  return h(
    "div.pack.fit",
    card(trump, attributes),
    stock_size > 0 && card(null, { "data-key": "stock" }),
  );
}

export function tally({ state }, side) {
  return say(`${state.points[side]} in cards`, `${state.points[side]} tantos`);
}

export function known(view, seat) {
  return view.state.exposed.filter((each) => each.seat === seat).map((each) => each.card);
}

export function interimState({ state, seats }, events) {
  const taken = events.find((event) => event.type === "trick_taken");
  if (!taken) return null;
  const play = events[0].data;
  const { side } = seats[taken.data.seat];
  return {
    ...withoutCard(state, play.seat, play.card),
    exposed: state.exposed.filter((each) => each.card !== play.card),
    trick: [...state.trick, play],
    last_trick: [],
    taker: taken.data.seat,
    points: state.points.with(side, state.points[side] + taken.data.points),
  };
}
