// The form that starts a game: with a bot, with friends, or with anyone.

import { card } from "../board/cards.js";
import { button, field, form, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { openHelp } from "../help/help.js";
import { LEVELS, duration, say, seatName } from "../i18n.js";
import { goalOf } from "../options.js";
import { chooseLevel, chosenLevel } from "../preferences.js";
import { nameField } from "../seat/joining.js";
import { savedPlayer } from "../storage.js";
import { openTable } from "./open_table.js";
import { startSeeking } from "./seeker.js";
import {
  lengthAndRules,
  offeredOptions,
  optionsToSend,
  resolvedOptions,
  seatCount,
  sideCount,
} from "./terms.js";

const FRIEND = "friend";
const CLOCK_BETWEEN_PEOPLE = 300;
const COMPANY = [
  ["bot", say("A bot", "Un bot"), say("Start at once", "Empieza ya")],
  ["friends", say("Friends", "Amigos"), say("Send a link", "Envía un enlace")],
  ["anyone", say("Anyone", "Cualquiera"), say("Find a rival", "Busca rival")],
];
const COMPANY_IN_A_CLUB = [
  ["friends", say("Friends", "Amigos"), say("Open a club table", "Abre una mesa del club")],
  [
    "anyone",
    say("Anyone", "Cualquiera"),
    say("Find a rival in the club", "Busca rival en el club"),
  ],
];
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
  ["rated", say("Rated, if no bot plays", "Puntuable, si no hay bots")],
];
const LISTINGS = [
  ["yes", say("Anyone can find it", "Cualquiera puede encontrarla")],
  ["", say("Only by its link", "Solo con el enlace")],
];

/** With a `club`, the game is between its members. */
export function newTable(api, specs, club = null) {
  const [size, settings] = [h("div.size"), h("div.stack")];
  const [extras, options] = [h("div.grid"), h("div.grid")];

  function read() {
    const values = {
      rules: "house",
      length: "short",
      ...Object.fromEntries(new FormData(element)),
    };
    return [specs.find((each) => each.name === values.game), values];
  }

  function start({ name, company }) {
    const [spec, values] = read();
    const inClub = club && { club: club.id, private: !club.public };
    if (company !== "anyone") {
      return openTable(api, { ...request(spec, values, company), ...inClub }, name);
    }
    const { rules, rated } = values;
    const terms = { game: spec.name, seats: seatCount(spec, values), rules, rated: Boolean(rated) };
    const botTable = request(spec, values, "bot");
    startSeeking({
      terms: { ...terms, club: club?.id },
      name,
      goal: presetGoal(spec, rules),
      botTable,
    });
  }

  function redraw() {
    const [spec, values] = read();
    show(size, sizeField(spec, values));
    show(settings, settingFields(spec, values));
    // No bot may sit at a rated table.
    show(extras, !values.rated && seatFields(spec, values), tableFields(club));
    show(options, offeredOptions(spec, values));
  }

  function help() {
    const [spec, values] = read();
    openHelp(spec.name, resolvedOptions(spec, values));
  }

  const element = form(
    "form.new-table",
    start,
    h(club ? "h2" : "h1", say("Who do you want to play?", "¿Con quién quieres jugar?")),
    h("div.company", (club ? COMPANY_IN_A_CLUB : COMPANY).map(companyButton)),
    h("div.start", !savedPlayer() && nameField(), size),
    h("div.games", { role: "radiogroup", "aria-label": say("Game", "Juego") }, specs.map(tile)),
    h(
      "div.panel.stack",
      settings,
      h("p", button(say("How to play", "Cómo se juega"), help, "button.quiet")),
      h("details", h("summary", say("More options", "Más opciones")), extras, options),
    ),
  );
  element.onchange = redraw;
  redraw();
  return element;
}

function companyButton([value, label, hint]) {
  const attributes = { name: "company", value, "aria-description": hint };
  return h("button.main", attributes, label, h("small", { "aria-hidden": true }, hint));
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

const otherSeats = (spec, values) =>
  Array.from({ length: seatCount(spec, values) - 1 }, (_, at) => at + 1);

function presetGoal(spec, rules) {
  return GAMES[spec.name].lengths ? goalOf(spec.presets[rules]) : null;
}

function sizeField(spec, values) {
  const counts = spec.seats.map((count) => [count, count]);
  return field(
    say("Players", "Jugadores"),
    select({ name: "seats" }, counts, seatCount(spec, values)),
  );
}

const levelsOf = (spec) => spec.bots.toReversed().map((level) => [level, LEVELS[level] ?? level]);

function settingFields(spec, values) {
  const onchange = ({ target }) => chooseLevel(target.value);
  const game = GAMES[spec.name];
  const goal = presetGoal(spec, values.rules);
  return [
    h(
      "div.row",
      lengthAndRules(spec, values),
      field("Bots", select({ name: "level", onchange }, levelsOf(spec), chosenLevel())),
      savedPlayer() && field(say("Ratings", "Clasificación"), select({ name: "rated" }, RATINGS)),
    ),
    h(
      "p.explanation",
      game.rules[values.rules],
      goal &&
        say(
          ` With “Anyone”, a game is always ${goal}, with the usual options.`,
          ` Con «Cualquiera», la partida es siempre ${goal}, con las opciones habituales.`,
        ),
    ),
  ];
}

/** Each starts blank, which leaves it to the button that is pressed. */
function seatFields(spec, values) {
  const seats = seatCount(spec, values);
  const sides = sideCount(spec, values);
  const players = [
    ["", say("As the button says", "Lo que diga el botón")],
    ...levelsOf(spec),
    [FRIEND, say("A friend", "Una persona")],
  ];
  const role = (seat) => (seat % sides ? "rival" : say("partner", "tu equipo"));
  return otherSeats(spec, values).map((seat) =>
    field(
      sides < seats ? `${seatName(seat)}: ${role(seat)}` : seatName(seat),
      select({ name: `seat-${seat}` }, players),
    ),
  );
}

function tableFields(club) {
  const usual = duration(CLOCK_BETWEEN_PEOPLE);
  const clocks = [
    ["", say(`${usual}, only with friends`, `${usual}, solo con amigos`)],
    [0, say("None", "Sin reloj")],
    ...[15, 30, 60, 300, 86_400].map((each) => [each, duration(each)]),
  ];
  return [
    field(say("Bots' pace", "Ritmo de los bots"), select({ name: "pace" }, PACES, 1.2)),
    field(say("Clock for a turn", "Reloj por turno"), select({ name: "clock" }, clocks)),
    !club &&
      field(
        say("With friends, who may sit", "Con amigos, quién puede sentarse"),
        select({ name: "admission" }, ADMISSIONS),
      ),
    !club &&
      field(say("A table with bots", "Una mesa con bots"), select({ name: "listed" }, LISTINGS)),
  ];
}

function request(spec, values, company) {
  const others = otherSeats(spec, values);
  const usual = company === "friends" ? FRIEND : values.level;
  const bots = others
    .map((seat) => [seat, values[`seat-${seat}`] || usual])
    .filter(([, level]) => level !== FRIEND);
  const isWithFriends = bots.length < others.length;
  const clock = values.clock || (isWithFriends && CLOCK_BETWEEN_PEOPLE);
  return {
    game: spec.name,
    rules: values.rules,
    seats: seatCount(spec, values),
    options: optionsToSend(spec, values),
    bots: Object.fromEntries(bots),
    bot_delay: values.pace * (GAMES[spec.name].pace ?? 1),
    turn_seconds: Number(clock) || null,
    rated: Boolean(values.rated) && !bots.length,
    ...(isWithFriends ? { private: !values.admission } : { listed: Boolean(values.listed) }),
  };
}
