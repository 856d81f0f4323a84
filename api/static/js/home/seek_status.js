// How the search for a game stands: in full on the home screen, and in brief on any other.

import { button, form, h, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { RULES, say } from "../i18n.js";
import { openTable } from "./open_table.js";
import { onSeekChange, resumeSeeking, seeking, stopSeeking } from "./seeker.js";

/** Call it once, as the page loads. */
export function watchSeeking() {
  const place = h("div.seek-brief");
  document.querySelector("header").after(place);
  onSeekChange(() => show(place, seeking && brief(seeking)));
  resumeSeeking();
}

/** Shows `newTable`, or the search in its place. */
export function formOrSearch(api, newTable) {
  const place = h("div");
  function draw() {
    const hasSwapped = newTable.hidden !== Boolean(seeking);
    newTable.hidden = Boolean(seeking);
    show(place, seeking && panel(api, seeking));
    if (hasSwapped) (place.querySelector("h1") ?? newTable.querySelector("[value=anyone]")).focus();
  }
  onSeekChange(draw, api.signal);
  draw();
  return h("div", newTable, place);
}

function panel(api, { terms, name, goal, botTable, table, isBack, seated, waiting = 1 }) {
  const facts = [
    say(`${terms.seats} players`, `${terms.seats} jugadores`),
    RULES[terms.rules],
    goal,
    terms.rated && say("rated", "puntuable"),
    terms.club && say("in the club", "en el club"),
  ];
  const filled = table ? seated : waiting;
  const chairs = Array.from({ length: terms.seats }, (_, at) =>
    h("span", { classes: { filled: at < filled } }),
  );
  return form(
    "form.seeking.panel.stack",
    () => openTable(api, botTable, name),
    h("h1", { tabindex: -1 }, title(terms), h("small", facts.filter(Boolean).join(" · "))),
    h("div.chairs", { "aria-hidden": true }, chairs),
    h(
      "p",
      { role: "status" },
      isBack &&
        say(
          "Somebody did not sit down, so you are first in line. ",
          "Alguien no se ha sentado, así que pasas al principio de la cola. ",
        ),
      progress(seeking),
    ),
    h(
      "div.row",
      h("button.main", say("Play a bot meanwhile", "Jugar con un bot mientras")),
      stopButton(),
    ),
    h(
      "small",
      say(
        "While you play the bot, the search goes on, and takes you to the table when it is ready.",
        "Mientras juegas con el bot, la búsqueda sigue, y te lleva a la mesa cuando esté lista.",
      ),
    ),
  );
}

function brief({ terms, table, waiting = 1 }) {
  const count = table ? say("Table found", "Mesa encontrada") : `${waiting}/${terms.seats}`;
  return h("p", h("a", { href: "#/" }, `${count} · ${title(terms)}`), stopButton());
}

function title({ game }) {
  return `${say("Looking for a game of", "Buscando partida de")} ${GAMES[game].title}`;
}

function progress({ terms, table, seated, waiting = 1 }) {
  if (table) {
    return say(
      `Table found. Sitting down: ${seated} of ${terms.seats}.`,
      `Mesa encontrada. Ya se han sentado: ${seated} de ${terms.seats}.`,
    );
  }
  return waiting === 1
    ? say("Only you are waiting so far.", "De momento solo esperas tú.")
    : say(`${waiting} people are waiting, counting you.`, `Sois ${waiting} personas esperando.`);
}

const stopButton = () => button(say("Stop looking", "Dejar de buscar"), stopSeeking);
