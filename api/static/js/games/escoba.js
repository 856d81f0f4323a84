import { h } from "../dom.js";
import { card, cardButton, numberOf, stock, withoutCard } from "../board/cards.js";
import { cardCount, say } from "../i18n.js";

export const title = "La Escoba";
export const coverCards = ["3b", "7o", "5e"];
export const blurb = say("Make 15, and sweep the table.", "Suma 15 y barre la mesa.");
export const rules = {
  house: say(
    "Passing up a capture costs a point, and the most 7s score.",
    "Dejar pasar una baza cuesta un punto, y puntúa quien tenga más sietes.",
  ),
  traditional: say(
    "A card that can capture must, and the setenta scores. Four or six play in teams.",
    "La carta que suma 15 debe recoger, y puntúa la setenta. Cuatro o seis juegan por equipos.",
  ),
};

export const guide = ({ deck }) => [
  say(
    "Play a card. If it makes 15 with cards on the table, take them all. Clearing the table is an escoba.",
    "Juega una carta. Si suma 15 con cartas de la mesa, te las llevas. Dejar la mesa vacía es una escoba.",
  ),
  deck === 40
    ? say(
        "The sota counts 8, the caballo 9 and the rey 10.",
        "La sota vale 8, el caballo 9 y el rey 10.",
      )
    : say("Every card counts its number.", "Cada carta vale su número."),
  say(
    "Escobas score, and so do the most cards, the most oros, the 7 of oros and the 7s.",
    "Puntúan las escobas, tener más cartas, tener más oros, el 7 de oros y los sietes.",
  ),
];

export const lengths = (_, { rounds }) => ({
  short: { target: null },
  full: { target: rounds ? null : 15 },
});

const VOTES = {
  continue: say("Play another round", "Jugar otra ronda"),
  stop: say("Stop here", "Dejarlo aquí"),
};

/** For the running sum alone: the server judges the capture. */
function valueOf(code, deck) {
  return numberOf(code) - (deck === 40 && numberOf(code) > 7 ? 2 : 0);
}

export function draw(ctx) {
  const { view, act, picked, pick } = ctx;
  const { state } = view;
  const isPlaying = view.legal.some((action) => action.type === "play");
  const votes = view.legal.filter((action) => action.type in VOTES);
  const own = picked.find((code) => state.hand.includes(code));
  const taken = picked.filter((code) => code !== own);
  const toggle = (code, rest) => () =>
    pick(picked.includes(code) ? picked.filter((each) => each !== code) : [...rest, code]);
  const choice = (code, rest, from) =>
    cardButton(code, isPlaying && toggle(code, rest), {
      "aria-pressed": picked.includes(code),
      "data-from": from,
    });
  const from = `seat-${ctx.events[0]?.data.seat}`;
  const onTable = (code) =>
    state.capture?.includes(code)
      ? card(code, { "data-from": from, classes: { winning: true } })
      : choice(code, picked, from);
  const spread = { role: "group", "aria-label": say("On the table", "En la mesa") };
  return {
    centre: [stock(state.stock_size), h("div.spread", spread, state.table.map(onTable))],
    hand: state.hand.map((code) => choice(code, taken, "stock")),
    controls: isPlaying
      ? playControls(ctx, own, taken)
      : votes.map((vote) =>
          h("button", { onclick: () => act(vote, { anyTime: true }) }, VOTES[vote.type]),
        ),
    hint: isPlaying
      ? say("Make 15 if you can.", "Suma 15 si puedes.")
      : say("Another round?", "¿Otra ronda?"),
  };
}

function playControls({ view, act, picked }, own, taken) {
  const { deck, must_capture, penalty } = view.options;
  const values = picked.map((code) => valueOf(code, deck));
  const sum = values.reduce((total, value) => total + value, 0);
  const isChosen = ({ card: code, take = [] }) =>
    code === own && take.length === taken.length && take.every((each) => taken.includes(each));
  const isUnlisted = sum === 15 && view.state.unlisted_captures.includes(own);
  const play = isUnlisted ? { type: "play", card: own, take: taken } : view.legal.find(isChosen);
  const couldCapture = view.legal.some((action) => action.take?.length);
  const isPassingUp = own && !taken.length && couldCapture;
  const costs = isPassingUp && must_capture === "penalty" && penalty > 0;
  const isRefused = isPassingUp && !play;
  const verb = taken.length ? say("Take", "Recoger") : say("Lay it down", "Dejarla en la mesa");
  return [
    h("output.sum", { classes: { right: sum === 15 } }, sum ? sumInFull(values, sum) : "0"),
    h(
      "button.play",
      { disabled: !play, onclick: () => act(play), classes: { main: !costs } },
      costs ? `${verb} (−${penalty})` : verb,
    ),
    h("p.warning", { role: "alert" }, costs ? costText(penalty) : isRefused && MUST_TAKE),
  ];
}

const sumInFull = (values, sum) => (values.length > 1 ? `${values.join(" + ")} = ${sum}` : sum);

const costText = (penalty) =>
  say(
    `You could make 15. Laying a card down now has a penalty of ${penalty}.`,
    `Puedes sumar 15. Dejar una carta ahora te resta ${penalty}.`,
  );

const MUST_TAKE = say("You can make 15, so you must.", "Puedes sumar 15, y es obligatorio.");

export function notes(view, seat) {
  const { side } = view.seats[seat];
  const escobas = view.state.escobas[side];
  const pile = cardCount(view.state.captured[side].length);
  return [
    say(`pile: ${pile}`, `montón: ${pile}`),
    escobas > 0 && `${escobas} ${escobas === 1 ? "escoba" : "escobas"}`,
  ];
}

/** A capture, and the last card of a round, are seen on the table before they leave it. */
export function interimState({ state }, events) {
  const [{ type, data }] = events;
  const isLast = type === "card_laid" && events.some((event) => event.type === "round_ended");
  if (type !== "cards_captured" && !isLast) return null;
  return {
    ...withoutCard(state, data.seat, data.card),
    table: [...state.table, data.card],
    capture: data.take && [data.card, ...data.take],
  };
}
