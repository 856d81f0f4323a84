// The form that makes a tournament.

import { Problem, serverTime } from "../api.js";
import { gameSpecs, setupOf } from "../catalogue.js";
import { playerApi, titleField } from "../club/parts.js";
import { field, form, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { lengthAndRules, offeredOptions, optionsToSend } from "../home/terms.js";
import { duration, say } from "../i18n.js";
import { FORMATS, bestOf, sizeName } from "./words.js";

const TITLE = say("New tournament", "Nuevo torneo");
const USUAL = { game: "truco", seats: 4, rules: "traditional", length: "full", format: "knockout" };
const MOST_ENTRIES = 256;

export async function newTournamentScreen(root, { id, signal }) {
  document.title = `${TITLE} · Tapete`;
  const api = playerApi(signal);
  const [club, specs] = await Promise.all([api.get(`clubs/${id}`), gameSpecs(api)]);
  const [game, format, options] = [h("div.stack"), h("div.stack"), h("div.grid")];

  function read() {
    const values = { ...USUAL, ...Object.fromEntries(new FormData(element)) };
    const spec = specs.find(({ name }) => name === values.game);
    const sizes = sizesOf(spec, values);
    return [
      spec,
      { ...values, seats: sizes.find((each) => each === Number(values.seats)) ?? sizes[0] },
    ];
  }

  function redraw() {
    const [spec, values] = read();
    show(game, gameFields(spec, values));
    show(format, formatFields(values));
    show(options, offeredOptions(spec, values, ["sides"]));
  }

  async function create() {
    const tournament = await api.post("tournaments", { club: club.id, ...request(...read()) });
    location.replace(`#/tournament/${tournament.id}`);
  }

  const element = form(
    "form.new-tournament.panel.stack",
    create,
    h("h1", TITLE, h("small", h("a", { href: `#/club/${id}` }, club.name))),
    titleField(say("The tournament's name", "Nombre del torneo")),
    game,
    format,
    h(
      "details",
      h("summary", say("More options", "Más opciones")),
      h("div.stack", h("div.grid", timeFields()), options),
    ),
    h("button.main", say("Open it for entries", "Abrir la inscripción")),
  );
  element.onchange = redraw;
  redraw();
  root.append(element);
}

const hasChoiceOfSides = (spec) => "sides" in spec.options.properties;

/** The numbers of seats at which two sides can play. */
function sizesOf(spec, { rules }) {
  return spec.seats.filter((seats) =>
    hasChoiceOfSides(spec) ? seats % 2 === 0 : setupOf(spec, rules, seats).sides === 2,
  );
}

const choices = (values, label) => values.map((each) => [each, label(each)]);

function gameFields(spec, values) {
  const sizes = choices(sizesOf(spec, values), (seats) => sizeName(seats / 2));
  return [
    h(
      "div.grid",
      field(
        say("Game", "Juego"),
        select(
          { name: "game" },
          choices(Object.keys(GAMES), (name) => GAMES[name].title),
          spec.name,
        ),
      ),
      field(say("Played in", "Modalidad"), select({ name: "seats" }, sizes, values.seats)),
    ),
    h("div.row", lengthAndRules(spec, values)),
  ];
}

function formatFields({ format, advance = 2 }) {
  const groups = h("input", {
    name: "groups",
    type: "number",
    // The knockout needs two entries, and so does each group.
    min: Number(advance) === 1 ? 2 : 1,
    max: Math.floor(MOST_ENTRIES / Math.max(2, advance)),
    placeholder: say("automatic", "automático"),
  });
  return h(
    "div.grid",
    h(
      "div.wide",
      field(say("Format", "Formato"), select({ name: "format" }, Object.entries(FORMATS), format)),
    ),
    field(
      say("Each match", "Cada encuentro"),
      select({ name: "best_of" }, choices([1, 3, 5, 7], bestOf)),
    ),
    format === "groups" && [
      field(say("Number of groups", "Número de grupos"), groups),
      field(
        say("From each, go on", "Pasan de cada uno"),
        select({ name: "advance" }, choices([1, 2, 3, 4, 8], String), 2),
      ),
    ],
  );
}

function timeFields() {
  const times = (name, seconds, usual) => select({ name }, choices(seconds, duration), usual);
  const ratings = [
    ["", say("Friendly", "Amistoso")],
    ["rated", say("Rated", "Puntuable")],
  ];
  return [
    field(
      say("Time to sit down", "Tiempo para sentarse"),
      times("check_in", [120, 300, 600, 1800, 3600, 86_400, 604_800], 600),
    ),
    field(
      say("Clock for a turn", "Reloj por turno"),
      times("clock", [15, 30, 60, 300, 86_400], 60),
    ),
    field(say("Ratings", "Clasificación"), select({ name: "rated" }, ratings)),
    h(
      "div.wide",
      field(
        say("Starts by itself at (optional)", "Empieza solo el (opcional)"),
        h("input", { name: "starts_at", type: "datetime-local", max: "9999-01-01T00:00" }),
      ),
    ),
  ];
}

function request(spec, values) {
  const start = values.starts_at ? new Date(values.starts_at) : null;
  if (start && start <= serverTime()) {
    throw new Problem({
      detail: say(
        "The time to start has passed. Choose a later one under “More options”, or clear it.",
        "La hora de empezar ya ha pasado. Elige otra en «Más opciones», o bórrala.",
      ),
    });
  }
  return {
    name: values.name,
    format: values.format,
    best_of: Number(values.best_of),
    check_in_seconds: Number(values.check_in),
    starts_at: start,
    ...(values.format === "groups" && {
      groups: Number(values.groups) || null,
      advance: Number(values.advance),
    }),
    table: {
      game: spec.name,
      seats: values.seats,
      rules: values.rules,
      options: { ...optionsToSend(spec, values), ...(hasChoiceOfSides(spec) && { sides: 2 }) },
      turn_seconds: Number(values.clock),
      rated: Boolean(values.rated),
    },
  };
}
