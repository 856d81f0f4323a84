import { h } from "../dom.js";
import { card, handToPlay, trick, withoutCard } from "../board/cards.js";
import { nameOf, say } from "../i18n.js";

export const title = "Truco";
export const coverCards = ["7o", "1e", "1b"];
export const blurb = say("Three cards, and a straight face.", "Tres cartas y mucha cara.");
export const rules = {
  house: say(
    "Aces are high in every suit, and calls cannot be raised.",
    "Mandan los ases de cualquier palo, y los cantos no se suben.",
  ),
  traditional: say(
    "The ace of espadas is best. Truco and envido can be raised.",
    "Manda el as de espadas. El truco y el envido se pueden subir.",
  ),
};

export const guide = ({ ranking }) => [
  say(
    "Win two of three tricks. Suits need not be followed.",
    "Gana dos de las tres bazas. No hay que seguir el palo.",
  ),
  ranking === "house"
    ? say(
        "From the best, in any suit: 1, 12, 11, 10, 7, 6, 5, 4, and last 3 and 2.",
        "De mayor a menor, en cualquier palo: 1, 12, 11, 10, 7, 6, 5, 4 y, al final, 3 y 2.",
      )
    : say(
        "From the best: 1 of espadas, 1 of bastos, 7 of espadas, 7 of oros, then 3, 2, 1, 12, 11, 10, 7, 6, 5, 4.",
        "De mayor a menor: 1 de espadas, 1 de bastos, 7 de espadas, 7 de oros, y luego 3, 2, 1, 12, 11, 10, 7, 6, 5, 4.",
      ),
  say(
    "Truco raises the round's stake. To decline is to lose the round at its old stake.",
    "El truco sube lo que vale la ronda. Quien no quiere la pierde por lo que valía.",
  ),
  say(
    "Envido bets on the best count: 20 plus two cards of a suit, with figures as 0.",
    "El envido apuesta al mejor tanto: 20 más dos cartas del mismo palo, con las figuras a 0.",
  ),
];

export const lengths = (preset) => ({ short: { target: preset === "house" ? 5 : 15 }, full: {} });

const ANSWERS = {
  accept: say("Quiero (accept)", "Quiero"),
  decline: say("No quiero (decline)", "No quiero"),
  fold: say("Fold", "Irse al mazo"),
};

const SIGNS = {
  three: "3",
  two: "2",
  false_ace: say("false ace", "as falso"),
  nothing: say("nothing", "nada"),
};

const callName = (call) => call[0].toUpperCase() + call.slice(1).replaceAll("_", " ");

export function draw(ctx) {
  const { view, act } = ctx;
  const { state } = view;
  const bid = state.unanswered.at(-1);
  const button = (action) =>
    h(
      "button",
      {
        onclick: () => act(action),
        "data-key": action.call ?? action.type,
        classes: { main: action.type === "accept", call: action.type === "call" },
      },
      ANSWERS[action.type] ?? callName(action.call),
    );
  return {
    centre: [stakes(state), tricks(view), state.shown.map((proof) => shown(view, proof))],
    hand: handToPlay(ctx),
    controls: view.legal.filter((action) => action.type !== "play").map(button),
    hint: bid
      ? say(`Answer the ${callName(bid.call)}.`, `Responde al canto: ${callName(bid.call)}.`)
      : say("Play or call.", "Juega o canta."),
  };
}

function stakes({ stake, envido, calls }) {
  const fact = (name, value) => h("div", h("dt", name), h("dd", value));
  return h(
    "dl.facts",
    fact(say("Stake", "En juego"), stake),
    envido !== null && fact(say("Your envido", "Tu envido"), envido),
    calls.length > 0 &&
      fact(say("Calls", "Cantos"), calls.map(({ call }) => callName(call)).join(" › ")),
  );
}

function tricks(view) {
  const { tricks: finished, trick: current } = view.state;
  return h(
    "div.tricks",
    finished.map(({ plays, winner }, at) =>
      h(
        "div",
        { classes: { past: current.length || at < finished.length - 1 } },
        trick(view, plays, winner),
        winner === null && h("small", "Parda"),
      ),
    ),
    current.length > 0 && h("div", trick(view, current)),
  );
}

function shown(view, { seat, cards, contest }) {
  const faces = cards.map((code) => card(code, { "data-key": `shown-${code}` }));
  return h("div.past", h("div.trick", faces), h("small", `${nameOf(view, seat)}: ${contest}`));
}

export function notes({ state }, seat) {
  const declared = state.declarations.find((each) => each.seat === seat);
  const signs = (state.signs ?? []).filter((each) => each.seat === seat);
  const read = signs.map(({ sign }) => SIGNS[sign] ?? sign ?? "?").join(", ");
  return [
    seat === state.mano && "mano",
    state.flores.includes(seat) && "flor",
    declared && (declared.count === null ? "son buenas" : `envido ${declared.count}`),
    signs.length > 0 && `${say("signs", "señas")}: ${read}`,
    state.folded.includes(seat) && say("folded", "al mazo"),
  ];
}

export function speech({ state }, seat) {
  const bid = state.unanswered.findLast((each) => each.seat === seat);
  return bid && `¡${callName(bid.call)}!`;
}

/** The end of a round, which the next deal would otherwise replace at once. */
export function interimState({ state }, events) {
  if (!events.some((event) => event.type === "round_started")) return null;
  const dataOf = (type) => events.filter((event) => event.type === type).map((event) => event.data);
  const [play] = dataOf("card_played");
  const [decided] = dataOf("trick_decided");
  const plays = play ? [...state.trick, play] : state.trick;
  return {
    ...(play ? withoutCard(state, play.seat, play.card) : state),
    trick: decided ? [] : plays,
    tricks: decided ? [...state.tricks, { plays, winner: decided.winner }] : state.tricks,
    unanswered: [],
    shown: dataOf("cards_shown"),
  };
}
