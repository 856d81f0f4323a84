// The form that opens a table and sits down at it.

import { card } from "../board/cards.js";
import { button, field, form, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { openHelp } from "../help/help.js";
import { LEVELS, RULES, duration, say, seatName } from "../i18n.js";
import { chosenOptions, goalOf, optionFields } from "../options.js";
import { nameField, prepareJoin, saveHostTokens } from "../seat/joining.js";
import { savedPlayer } from "../storage.js";

const FRIEND = "friend";
const CLOCK_BETWEEN_PEOPLE = 300;
const LENGTHS = { short: say("Short", "Corta"), full: say("Full", "Completa") };
const PACES = [
  [2.5, say("Slow", "Lento")],
  [1.2, say("Normal", "Normal")],
  [0.1, say("Quick", "Rápido")],
];
const ADMISSIONS = [
  ["", say("Those with my link", "Quien tenga mi enlace")],
  ["anyone", say("Anyone", "Cualquiera")],
];
const RATINGS = [
  ["", say("Friendly", "Amistosa")],
  ["rated", say("Rated, for players only", "Puntuable, solo con jugadores")],
];
const LISTINGS = [
  ["yes", say("Anyone can find it", "Cualquiera puede encontrarla")],
  ["", say("Only by its link", "Solo con el enlace")],
];

export function newTable(api, specs) {
  const settings = h("div.stack");
  const [extras, options] = [h("div.grid"), h("div.grid")];

  function read() {
    const values = {
      rules: "house",
      length: "short",
      ...Object.fromEntries(new FormData(element)),
    };
    return [specs.find((each) => each.name === values.game), values];
  }

  async function open({ name }) {
    const view = await api.post("tables", request(...read()));
    saveHostTokens(view);
    await prepareJoin(view, { name, seat: 0 });
    location.hash = `#/table/${view.id}`;
  }

  function redraw() {
    const [spec, values] = read();
    show(settings, settingFields(spec, values));
    show(extras, tableFields(hasFriends(spec, values)));
    show(options, optionFields(spec, values.rules));
  }

  function help() {
    const [spec, values] = read();
    openHelp(spec.name, resolvedOptions(spec, values));
  }

  const element = form(
    "form.new-table",
    open,
    h("h1", say("Pick a game", "Elige un juego")),
    h("div.games", { role: "radiogroup", "aria-label": say("Game", "Juego") }, specs.map(tile)),
    h(
      "div.panel.stack",
      h(
        "div.row.start",
        !savedPlayer() && nameField(),
        h("button.main.large", say("Play", "Jugar")),
        button(say("How to play", "Cómo se juega"), help, "button.quiet"),
      ),
      settings,
      h("details", h("summary", say("More options", "Más opciones")), extras, options),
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

const seatCount = (spec, values) =>
  spec.seats.find((count) => count === Number(values.seats)) ?? spec.seats[0];
const otherSeats = (spec, values) =>
  Array.from({ length: seatCount(spec, values) - 1 }, (_, at) => at + 1);
const hasFriends = (spec, values) =>
  otherSeats(spec, values).some((seat) => values[`seat-${seat}`] === FRIEND);

/** The options that differ from the preset's. */
function optionsToSend(spec, values) {
  const chosen = chosenOptions(spec, values);
  return { ...GAMES[spec.name].lengths?.(values.rules, chosen)[values.length], ...chosen };
}

function resolvedOptions(spec, values) {
  const preset = spec.presets[values.rules];
  const sides = "sides" in preset && {
    sides: GAMES[spec.name].sides(values.rules, seatCount(spec, values)),
  };
  return { ...preset, ...sides, ...optionsToSend(spec, values) };
}

function settingFields(spec, values) {
  const game = GAMES[spec.name];
  const seats = seatCount(spec, values);
  const sides = resolvedOptions(spec, values).sides ?? game.sides(values.rules, seats);
  const levels = spec.bots.toReversed().map((level) => [level, LEVELS[level] ?? level]);
  const players = [...levels, [FRIEND, say("A friend", "Una persona")]];
  const role = (seat) => (seat % sides ? "rival" : say("partner", "tu equipo"));
  const player = (seat) =>
    field(
      sides < seats ? `${seatName(seat)}: ${role(seat)}` : seatName(seat),
      select({ name: `seat-${seat}` }, players),
    );
  const withGoal = ([length, label]) => [
    length,
    [label, h("small", goalOf(resolvedOptions(spec, { ...values, length })))],
  ];
  const mayBeRated =
    savedPlayer() && otherSeats(spec, values).every((seat) => values[`seat-${seat}`] === FRIEND);
  return [
    h(
      "div.row",
      game.lengths &&
        radioGroup(
          say("Game", "Partida"),
          "length",
          Object.fromEntries(Object.entries(LENGTHS).map(withGoal)),
        ),
      radioGroup(say("Rules", "Reglas"), "rules", RULES),
    ),
    h("p.explanation", game.rules[values.rules]),
    h(
      "div.grid",
      field(
        say("Players", "Jugadores"),
        select(
          { name: "seats" },
          spec.seats.map((count) => [count, count]),
          seats,
        ),
      ),
      otherSeats(spec, values).map(player),
      hasFriends(spec, values) &&
        field(
          say("Who may sit", "Quién puede sentarse"),
          select({ name: "admission" }, ADMISSIONS),
        ),
      mayBeRated && field(say("Ratings", "Clasificación"), select({ name: "rated" }, RATINGS)),
    ),
  ];
}

function tableFields(isWithFriends) {
  const none = say("None", "Sin reloj");
  const usual = `${isWithFriends ? duration(CLOCK_BETWEEN_PEOPLE) : none} (${say("usual", "habitual")})`;
  const clocks = [
    ["", usual],
    [0, none],
    ...[15, 30, 60, 300, 86_400].map((each) => [each, duration(each)]),
  ];
  return [
    field(say("Bots' pace", "Ritmo de los bots"), select({ name: "pace" }, PACES, 1.2)),
    field(say("Clock for a turn", "Reloj por turno"), select({ name: "clock" }, clocks)),
    !isWithFriends && field(say("Table", "Mesa"), select({ name: "listed" }, LISTINGS)),
  ];
}

function request(spec, values) {
  const levels = otherSeats(spec, values).map((seat) => [seat, values[`seat-${seat}`]]);
  const isWithFriends = hasFriends(spec, values);
  const clock = values.clock || (isWithFriends && CLOCK_BETWEEN_PEOPLE);
  return {
    game: spec.name,
    rules: values.rules,
    seats: seatCount(spec, values),
    options: optionsToSend(spec, values),
    bots: Object.fromEntries(levels.filter(([, level]) => level !== FRIEND)),
    bot_delay: values.pace * (GAMES[spec.name].pace ?? 1),
    turn_seconds: Number(clock) || null,
    rated: Boolean(values.rated),
    ...(isWithFriends ? { private: !values.admission } : { listed: Boolean(values.listed) }),
  };
}
