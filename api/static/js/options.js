// A game's options as labels, and as form fields made from the schema that the server gives.

import { field, h, select } from "./dom.js";
import { GAMES } from "./games/index.js";
import { RULES, duration, pointCount, say } from "./i18n.js";

const LABELS = {
  bets: say("Calls", "Cantos"),
  bonuses: say("Bonuses", "Premios"),
  deck: say("Deck", "Baraja"),
  direction: say("Direction", "Sentido"),
  discard: say("Discards", "Descartes"),
  exchange: say("Exchange the turned card", "Cambiar la muestra"),
  falta: say("Falta (traditional calls)", "Falta (cantos tradicionales)"),
  flor: say("Flor (traditional calls)", "Flor (cantos tradicionales)"),
  follow: say("Following", "Asistir"),
  malas: say("Points that end the malas", "Puntos en que acaban las malas"),
  must_capture: say("Duty to capture", "Obligación de recoger"),
  opening_escoba: say("Opening escoba", "Escoba de mano"),
  penalty: say("Penalty", "Penalización"),
  pica_pica: say("Pica-pica (duels)", "Pica-pica (duelos)"),
  ranking: say("Order of the cards", "Orden de las cartas"),
  rounds: say("Rounds, with no target", "Manos, si no se juega a puntos"),
  scoring: say("Scoring", "Puntuación"),
  sides: say("Sides", "Bandos"),
  signals: say("Signs between partners", "Señas entre compañeros"),
  sweep: say("An escoba needs", "La escoba exige"),
  target: say("Points to win", "Puntos para ganar"),
};

const VALUES = {
  true: say("yes", "sí"),
  false: "no",
  null: say("none", "no hay"),
  ace_of_bastos: say("one ace", "un solo as"),
  anticlockwise: say("anticlockwise", "antihorario"),
  any: say("an empty table", "vaciar la mesa"),
  automatic: say("automatic", "automáticos"),
  card: say("if the card can", "si la carta puede"),
  card_points: say("card points", "por tantos"),
  clockwise: say("clockwise", "horario"),
  four_cards: say("four cards swept", "barrer cuatro cartas"),
  fournier: "Fournier",
  free: say("free", "libre"),
  hand: say("if any card can", "si alguna carta puede"),
  house: say("house", "de la casa"),
  leader: say("what the leader lacks", "lo que le falta al primero"),
  malas_end: say("to the end of the malas", "hasta el final de las malas"),
  malas_win: say("wins in the malas", "gana en las malas"),
  manual: say("by hand", "a mano"),
  no_ace_of_oros: say("three aces", "tres ases"),
  open: say("ask after each", "preguntar tras cada una"),
  penalty: say("on pain of a penalty", "bajo penalización"),
  rounds: say("rounds won", "por manos"),
  sevens: say("sevens", "sietes"),
  suit_or_trump: say("suit or trump", "palo o triunfo"),
  traditional: say("traditional", "tradicional"),
};

const ROUND_COUNTS = [1, 2, 3, 4, 5, 10];

const labelOf = (value) => VALUES[value] ?? `${value}`;
const fieldName = (spec, option) => `${spec.name}.${option}`;

export function goalOf({ target, rounds }) {
  if (target) return say(`to ${pointCount(target)}`, `a ${pointCount(target)}`);
  if (rounds === "open") return say("until somebody stops", "hasta que alguien pare");
  return rounds === 1 ? say("one round", "una mano") : say(`${rounds} rounds`, `${rounds} manos`);
}

/** What somebody wants to know before sitting down, from a view or a row of the open list. */
export function termsOf(table) {
  const time = table.turn_seconds && duration(table.turn_seconds);
  const unrated = !table.private && say("not rated", "no puntuable");
  return [
    RULES[table.rules],
    GAMES[table.game].lengths && goalOf(table.options),
    time ? say(`${time} a turn`, `${time} por turno`) : say("no clock", "sin reloj"),
    table.options?.pica_pica && "pica-pica",
    table.rated ? say("rated", "puntuable") : unrated,
    table.club
      ? say("for members", "para socios")
      : table.private && say("by invitation", "con invitación"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The options that a table is played with. */
export function optionList(options) {
  const entry = ([option, value]) => [h("dt", LABELS[option] ?? option), h("dd", labelOf(value))];
  return h("dl.options", Object.entries(options).map(entry));
}

/** Each starts blank, which leaves it to the preset. */
export function optionFields(spec, rules, isOffered = () => true) {
  const offered = Object.entries(spec.options.properties).filter(([option]) => isOffered(option));
  return offered.map(([option, schema]) => {
    const kinds = schema.anyOf ?? [schema];
    const range = kinds.find((kind) => "minimum" in kind);
    const named = kinds.flatMap(namedValues);
    const attributes = { name: fieldName(spec, option), "data-key": fieldName(spec, option) };
    const choices = [...(range ? ROUND_COUNTS : []), ...named];
    const usual = `${labelOf(spec.presets[rules][option])} (${say("usual", "habitual")})`;
    const control = named.length
      ? select(attributes, [
          ["", usual],
          ...choices.map((each) => [JSON.stringify(each), labelOf(each)]),
        ])
      : h("input", {
          ...attributes,
          type: "number",
          min: range.minimum,
          max: range.maximum,
          placeholder: say("usual", "habitual"),
        });
    return field(LABELS[option] ?? schema.title, control);
  });
}

function namedValues(kind) {
  if (kind.type === "boolean") return [true, false];
  return kind.enum ?? ("const" in kind ? [kind.const] : []);
}

export function chosenOptions(spec, values) {
  const typed = (option) => values[fieldName(spec, option)];
  const read = (text) => (Number.isNaN(Number(text)) ? JSON.parse(text) : Number(text));
  const chosen = Object.keys(spec.options.properties).filter(typed);
  return Object.fromEntries(chosen.map((option) => [option, read(typed(option))]));
}
