// The referee: a round from any table, typed in the players' own words.

import { Api, Problem } from "../api.js";
import { gameSpecs } from "../catalogue.js";
import { field, form, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { optionFields, readOptions } from "../home/option_fields.js";
import { RULES, formatList, say } from "../i18n.js";
import { saveScript, savedScript } from "../storage.js";
import { EXAMPLES } from "./examples.js";

const TITLE = say("Referee a round", "Contar una mano");
const FACE_UP = {
  brisca: ["trump", say("The turned card, or its suit", "La muestra, o su palo")],
  escoba: ["table", say("The four cards on the table", "Las cuatro cartas de la mesa")],
};

export async function refereeScreen(root, { signal }) {
  const api = new Api(signal);
  const games = await gameSpecs(api);
  const specOf = ({ game }) => games.find(({ name }) => name === game);
  const [faceUp, options, result] = [h("div"), h("div.grid"), h("div.stack", { role: "status" })];

  async function judge(values) {
    try {
      requireKnownPlayers(values);
      const verdict = JSON.parse(
        await api.text("POST", "referee", scriptOf(specOf(values), values)),
      );
      show(result, verdictOf(verdict, values));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      show(result, h("p.verdict.failed", error.message));
    }
    result.scrollIntoView({ block: "nearest" });
  }

  function redraw() {
    const values = { ...savedScript(), ...Object.fromEntries(new FormData(element)) };
    const { game } = values;
    const [name, label] = FACE_UP[game] ?? [];
    show(faceUp, name && field(label, h("input", { name, required: true })));
    show(
      options,
      line("dealer", say("Dealer", "Reparte"), say("the last player", "el último")),
      line("scores", say("Score before", "Tanteo previo"), "0 0"),
      // The games that turn cards up are those that have a stock.
      name && line("stock", say("Next in the stock", "Siguientes del mazo"), ""),
      optionFields(optionsOf(specOf(values), values).offers, values),
    );
    for (const [each, example] of Object.entries(EXAMPLES[game] ?? {})) {
      element.elements[each].placeholder = example;
    }
    restore();
  }

  // The fields of another game are out of the form, and what was typed in them is kept too.
  function remember() {
    saveScript({ ...savedScript(), ...Object.fromEntries(new FormData(element)) });
  }

  function restore() {
    for (const [name, value] of Object.entries(savedScript())) {
      const control = element.elements[name];
      const isOffered = [...(control?.options ?? [{ value }])].some((each) => each.value === value);
      if (control && isOffered && control.value !== value) control.value = value;
    }
  }

  const lines = (name, label, rows) =>
    field(label, h("textarea", { name, rows, spellcheck: "false" }));
  const line = (name, label, placeholder) => field(label, h("input", { name, placeholder }));
  const element = form(
    "form.panel.stack",
    judge,
    h(
      "div.row",
      field(
        say("Game", "Juego"),
        select(
          { name: "game" },
          Object.entries(GAMES).map(([name, { title }]) => [name, title]),
        ),
      ),
      field(
        say("Rules", "Reglas"),
        select({ name: "rules" }, Object.entries(RULES), "traditional"),
      ),
    ),
    lines(
      "hands",
      say(
        "Each player's cards as dealt, if known: a line each, in seat order. ? is a card that nobody saw",
        "Las cartas de cada cual, si se saben: una línea por asiento y en su orden. ? es una carta que nadie vio",
      ),
      3,
    ),
    faceUp,
    lines(
      "moves",
      say(
        "What was said and played, a line each",
        "Lo que se cantó y se jugó, una línea por jugada",
      ),
      6,
    ),
    h("details", h("summary", say("More options", "Más opciones")), options),
    h("button.main", say("Judge", "Contar")),
  );
  element.oninput = remember;
  element.onchange = () => {
    remember();
    redraw();
  };
  restore();
  redraw();
  document.title = `${TITLE} · Tapete`;
  root.className = "referee stack";
  root.append(
    h(
      "h1",
      TITLE,
      h(
        "small",
        say(
          "Type a round from any table, and the rules score it.",
          "Escribe una mano de cualquier mesa, y las reglas la puntúan.",
        ),
      ),
    ),
    element,
    result,
  );
}

const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** Pairs of a name and its cards. A line with no name gets its place, counted from 1. */
function handsIn(text) {
  return linesOf(text).map(
    (line, at) => /^(.+?)\s*:([^:]*)$/.exec(line)?.slice(1) ?? [`${at + 1}`, line],
  );
}

/** With no cards to go by, the server would take other numbers than 1, 2… for seats from 0. */
function requireKnownPlayers({ hands, moves }) {
  const labels = linesOf(moves).map((line) => /^\d(?=[\s:])/.exec(line)?.[0]);
  const numbers = new Set(labels.filter(Boolean));
  const isFromOne = numbers.size > 1 && [...numbers].every((it) => it > 0 && it <= numbers.size);
  if (hands.trim() || !labels[0] || isFromOne) return;
  throw new Problem({
    detail: say(
      "Begin each move with a name, as in “Ana: truco”, or write a line of cards for each player.",
      "Empieza cada jugada con un nombre, como «Ana: truco», o escribe una línea de cartas por jugador.",
    ),
  });
}

/** The players are those whose cards are listed, or else as few as can play. */
function optionsOf(spec, values) {
  const listed = handsIn(values.hands).length;
  return readOptions(spec, values, spec.seats.includes(listed) ? listed : spec.seats[0]);
}

function scriptOf(spec, values) {
  const { game, rules, trump, table, stock, dealer, scores } = values;
  const options = optionsOf(spec, values).chosen;
  const script = {
    ...{ game, rules, stock, dealer: dealer.trim() || null },
    ...{ trump: trump?.trim() || null, table: table?.trim() || null },
    // A score that is not a number is sent as typed, so that the server's error quotes it.
    scores: scores
      .match(/(?<!\S)-\d+|[^\s,;–-]+/g)
      ?.map((each) => (Number.isNaN(+each) ? each : +each)),
    options,
    // One round is judged, so to choose pica-pica here is to say that it was one of duels.
    duels: options.pica_pica,
    moves: linesOf(values.moves),
  };
  // Written out, since an object would reorder names that are numbers, and hide a repeated one.
  const hands = handsIn(values.hands).map((pair) =>
    pair.map((each) => JSON.stringify(each)).join(":"),
  );
  return `{"hands":{${hands}},${JSON.stringify(script).slice(1)}`;
}

function verdictOf(verdict, values) {
  const { valid, move, detail, message = detail, over, scores, to_act, points, players } = verdict;
  if (!valid) {
    const typed = linesOf(values.moves)[move - 1];
    return h(
      "p.verdict.failed",
      say(
        `Move ${move}, “${typed}”, is illegal. ${message}`,
        `La jugada ${move}, «${typed}», no vale. ${message}`,
      ),
    );
  }
  const names = players ?? handsIn(values.hands).map(([name]) => name);
  const waitedFor = formatList(to_act.map((seat) => names[seat]));
  const state = {
    game: say("The game is over.", "La partida ha terminado."),
    round: say("The round is over.", "La mano ha terminado."),
    null: say(`${waitedFor} to play.`, `Le toca a ${waitedFor}.`),
  };
  const side = (score, at) =>
    `${formatList(names.filter((_, seat) => seat % scores.length === at))}: ${score}`;
  return [
    h("p.verdict", `${say("Every move is legal.", "Todas las jugadas valen.")} ${state[over]}`),
    h(
      "div.panel",
      points.map(({ sentence }) => h("p.scored", sentence)),
      h("p.totals", scores.map(side).join(" · ")),
    ),
  ];
}
