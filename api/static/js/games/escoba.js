import { h } from "../dom.js";
import { card, cardButton, facts, inOrder, numberOf, withoutCard } from "../board/cards.js";
import { nameOf, say } from "../i18n.js";

export const title = "La Escoba";
export const coverCards = ["3b", "7o", "5e"];
export const blurb = say("Make 15, and sweep the table.", "Suma 15 y barre la mesa.");
export const rules = {
  house: say(
    "Passing up a capture costs a point, and the most 7s score.",
    "No recoger pudiendo hacerlo cuesta un punto, y puntúa quien tenga más sietes.",
  ),
  traditional: say(
    "A card that can capture must, and the setenta scores. Four or six play in teams.",
    "La carta que suma 15 debe recoger, y puntúa la setenta. Cuatro o seis juegan por equipos.",
  ),
};

export { sides } from "./brisca.js";

export const lengths = () => ({ short: { target: null }, full: { target: 15 } });

const VOTES = {
  continue: say("Play another round", "Jugar otra mano"),
  stop: say("Stop here", "Dejarlo aquí"),
};

/** A card's value, for the running sum and the help only. The server judges the capture. */
export function valueOf(code, deck) {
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
    centre: [
      facts([say("Stock", "Mazo"), state.stock_size]),
      opening(view),
      h("div.spread.fit", spread, state.table.map(onTable)),
    ],
    hand: state.hand.map((code) => choice(code, taken, `seat-${view.dealer}`)),
    controls: isPlaying
      ? playControls(ctx, own, taken)
      : votes.map((vote) =>
          h(
            "button",
            { "data-key": vote.type, onclick: () => act(vote, { anyTime: true }) },
            VOTES[vote.type],
          ),
        ),
    prompt: isPlaying
      ? say("Make 15 if you can.", "Suma 15 si puedes.")
      : say("Another round?", "¿Otra mano?"),
  };
}

/** The dealer takes these before anybody has seen them, so they stay until the viewer has played. */
function opening(view) {
  const { opening: cards, hand } = view.state;
  if (!cards || (view.seat !== null && hand.length < 3)) return null;
  const name = nameOf(view, view.dealer);
  const label = say(`Opening escoba for ${name}`, `Escoba de mano de ${name}`);
  const shown = cards.map((code) => card(code, { classes: { winning: true } }));
  return [
    h("p.caption.scored", label),
    h("div.opening.spread.fit", { role: "group", "aria-label": label }, shown),
  ];
}

function playControls({ view, act, picked }, own, taken) {
  const { deck, must_capture, penalty } = view.options;
  const values = picked.map((code) => valueOf(code, deck));
  const sum = values.reduce((total, value) => total + value, 0);
  const isChosen = ({ card: code, take = [] }) =>
    code === own && take.length === taken.length && take.every((each) => taken.includes(each));
  const isUnlisted = sum === 15 && view.state.unlisted_captures.includes(own);
  const play = isUnlisted
    ? { type: "play", card: own, take: inOrder(taken) }
    : view.legal.find(isChosen);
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

export function tally({ state }, side) {
  const escobas = state.escobas[side];
  const cards = state.captured[side].length;
  const swept = escobas > 0 && `${escobas} ${escobas === 1 ? "escoba" : "escobas"}`;
  return [say(`${cards} taken`, `${cards} ${cards === 1 ? "recogida" : "recogidas"}`), swept]
    .filter(Boolean)
    .join(" · ");
}

/** A capture, and the last card of a round, are seen on the table before they leave it. */
export function interimState({ state, seats }, events) {
  const [{ type, data }] = events;
  const isLast = type === "card_laid" && events.some((event) => event.type === "round_ended");
  if (type !== "cards_captured" && !isLast) return null;
  const capture = data.take && [data.card, ...data.take];
  const by = (side, kind) =>
    events.filter((event) => event.type === kind && seats[event.data.seat].side === side);
  return {
    ...withoutCard(state, data.seat, data.card),
    table: [...state.table, data.card],
    capture,
    captured: state.captured.map((pile, side) => [
      ...pile,
      ...by(side, "cards_captured").flatMap(() => capture),
      ...by(side, "table_cleared").flatMap((event) => event.data.cards),
    ]),
    escobas: state.escobas.map((count, side) => count + by(side, "escoba_made").length),
  };
}
