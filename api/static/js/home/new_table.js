// The form that opens a table and sits down at it.

import { field, form, h, select, show } from "../dom.js";
import { card } from "../board/cards.js";
import { GAMES } from "../games/index.js";
import { chosenOptions, optionFields } from "../options.js";
import { nameField, joinTable } from "../seating.js";
import { LEVELS, RULES, say } from "../i18n.js";

const FRIEND = "friend";
const LENGTHS = { short: say("Short", "Corta"), full: say("Full", "Completa") };
const PACES = [
  [2.5, say("Slow", "Lento")],
  [1.2, say("Normal", "Normal")],
  [0.1, say("Quick", "Rápido")],
];
const CLOCKS = [
  ["", say("None", "Sin reloj")],
  ...[15, 30, 60, 300].map((each) => [each, `${each} s`]),
];
const LISTINGS = [
  ["yes", say("Anyone can find it", "Cualquiera puede encontrarla")],
  ["", say("Only by its link", "Solo con el enlace")],
];

export function newTable(api, specs) {
  const settings = h("div.terms");
  const options = h("div.grid");

  async function open(values) {
    const spec = specs.find((each) => each.name === values.game);
    const view = await api.post("tables", request(spec, values));
    await joinTable(view, values.name, api.signal);
    location.hash = `#/table/${view.id}`;
  }

  function redraw() {
    const values = { rules: "house", ...Object.fromEntries(new FormData(element)) };
    const spec = specs.find((each) => each.name === values.game);
    show(settings, settingFields(spec, values));
    show(options, optionFields(spec, values.rules));
  }

  const element = form(
    "form.new-table",
    open,
    h("h1", say("Pick a game", "Elige un juego")),
    h("div.games", { role: "radiogroup", "aria-label": say("Game", "Juego") }, specs.map(tile)),
    h(
      "div.panel",
      h("div.row.start", nameField(), h("button.main.large", say("Play", "Jugar"))),
      settings,
      h("details", h("summary", say("More options", "Más opciones")), tableFields(), options),
    ),
  );
  element.onchange = redraw;
  redraw();
  return element;
}

function tile({ name }, at) {
  const { title, blurb, coverCards } = GAMES[name];
  return h(
    "label.game",
    h("input", { type: "radio", name: "game", value: name, checked: at === 0 }),
    h(
      "span.emblem",
      { "aria-hidden": true },
      coverCards.map((code) => card(code)),
    ),
    h("b", title),
    h("small", blurb),
  );
}

function radioGroup(legend, name, labels) {
  const choices = Object.entries(labels).map(([value, label], at) =>
    h("label", h("input", { type: "radio", name, value, checked: at === 0 }), label),
  );
  return h("fieldset.switches", { "data-key": name }, h("legend", legend), choices);
}

function settingFields(spec, values) {
  const game = GAMES[spec.name];
  const seats = spec.seats.find((count) => count === Number(values.seats)) ?? spec.seats[0];
  const levels = spec.bots.toReversed().map((level) => [level, LEVELS[level] ?? level]);
  const players = [...levels, [FRIEND, say("A friend", "Una persona")]];
  const counts = spec.seats.map((count) => [count, count]);
  const player = (seat) =>
    field(say(`Seat ${seat}`, `Asiento ${seat}`), select({ name: `seat-${seat}` }, players));
  return [
    h(
      "div.row",
      game.lengths && radioGroup(say("Game", "Partida"), "length", LENGTHS),
      radioGroup(say("Rules", "Reglas"), "rules", RULES),
    ),
    h("p.explanation", game.rules[values.rules]),
    h(
      "div.grid",
      field(say("Seats", "Asientos"), select({ name: "seats" }, counts, seats)),
      Array.from({ length: seats - 1 }, (_, at) => player(at + 1)),
    ),
  ];
}

function tableFields() {
  return h(
    "div.grid",
    field(say("Bots' pace", "Ritmo de los bots"), select({ name: "pace" }, PACES, 1.2)),
    field(say("Clock for a turn", "Reloj por turno"), select({ name: "clock" }, CLOCKS)),
    field(say("Table", "Mesa"), select({ name: "listed" }, LISTINGS)),
  );
}

function request(spec, values) {
  const game = GAMES[spec.name];
  const seats = Number(values.seats);
  const chosen = chosenOptions(spec, values);
  const others = Array.from({ length: seats - 1 }, (_, at) => [at + 1, values[`seat-${at + 1}`]]);
  return {
    game: spec.name,
    rules: values.rules,
    seats,
    options: { ...game.lengths?.(values.rules, chosen)[values.length], ...chosen },
    bots: Object.fromEntries(others.filter(([, level]) => level !== FRIEND)),
    bot_delay: values.pace * (game.pace ?? 1),
    turn_seconds: Number(values.clock) || null,
    listed: Boolean(values.listed),
  };
}
