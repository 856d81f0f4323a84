import { h } from "../dom.js";
import { card, cardName, handToPlay, stock, suitName, trick, withoutCard } from "../board/cards.js";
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

export const guide = () => [
  say(
    "The best trump takes the trick, or else the best card of the suit led. Then everyone draws.",
    "Gana la baza el triunfo más alto o, si no hay, la carta más alta del palo de salida. Luego todos roban.",
  ),
  say(
    "From the best: ace (11 points), 3 (10), rey (4), caballo (3), sota (2), and the rest by number (0).",
    "De mayor a menor: as (11 tantos), 3 (10), rey (4), caballo (3), sota (2) y las demás por su número (0).",
  ),
  say(
    "The deck holds 120 points. Take the most.",
    "La baraja suma 120 tantos. Llévate más que nadie.",
  ),
];

export const lengths = () => ({ short: { target: 1 }, full: {} });

export function draw(ctx) {
  const { view, act } = ctx;
  const { state } = view;
  const exchange = view.legal.find((action) => action.type === "exchange");
  const [give, take] = [exchange && cardName(exchange.card), cardName(state.trump)];
  const words = say(`Exchange: ${give} for ${take}`, `Cambiar: ${give} por ${take}`);
  return {
    centre: [
      h("div.pack", turned(state), stock(state.stock_size)),
      state.trick.length ? trick(view, state.trick, state.taker) : lastTrick(view),
    ],
    hand: handToPlay(ctx),
    controls: exchange && h("button", { onclick: () => act(exchange) }, words),
    hint: say("Play a card.", "Juega una carta."),
  };
}

function turned({ trump, stock_size }) {
  // Once it is drawn this is only a reminder, and the card itself is elsewhere.
  const attributes = stock_size ? {} : { "data-key": "reminder", classes: { gone: true } };
  return h(
    "figure.turned",
    card(trump, attributes),
    h("figcaption", say(`Trumps: ${suitName(trump)}`, `Triunfo: ${suitName(trump)}`)),
  );
}

function lastTrick(view) {
  const { last_trick, takers } = view.state;
  const caption = last_trick.length > 0 && h("small", say("Last trick", "Última baza"));
  return h("div.past", trick(view, last_trick, takers.at(-1)), caption);
}

export function notes(view, seat) {
  const points = view.state.points[view.seats[seat].side];
  return [say(`${points} points`, `${points} tantos`)];
}

export function known(view, seat) {
  return view.state.exposed.filter((each) => each.seat === seat).map((each) => each.card);
}

export function interimState({ state }, events) {
  const taken = events.find((event) => event.type === "trick_taken");
  if (!taken) return null;
  const play = events[0].data;
  return {
    ...withoutCard(state, play.seat, play.card),
    exposed: state.exposed.filter((each) => each.card !== play.card),
    trick: [...state.trick, play],
    taker: taken.data.seat,
  };
}
