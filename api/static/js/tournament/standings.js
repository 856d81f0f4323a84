// The standings, of a group or of the whole tournament, and the files to download.

import { Problem } from "../api.js";
import { actionButton, download, h } from "../dom.js";
import { say } from "../i18n.js";
import { ENTRY_STATUSES, entryName } from "./words.js";

const COLUMNS = [
  ["played", say("P", "J"), say("Matches played", "Encuentros jugados")],
  ["wins", say("W", "G"), say("Matches won", "Encuentros ganados")],
  ["points_for", "+", say("Points for", "Puntos a favor")],
  ["points_against", "−", say("Points against", "Puntos en contra")],
];

/** The first `advancing` of those who have not left are marked as going on. */
export function standingsTable(tournament, lines, advancing = 0) {
  const hasLeft = ({ entry }) => ENTRY_STATUSES[tournament.entryById.get(entry)?.status];
  const goingOn = lines.filter((each) => !hasLeft(each)).slice(0, advancing);
  const row = (line) =>
    h(
      "tr",
      {
        "data-key": line.entry,
        classes: { scored: line.entry === tournament.own_entry, advancing: goingOn.includes(line) },
      },
      h(
        "th",
        { scope: "row" },
        `${line.place}. ${entryName(tournament, line.entry)}`,
        hasLeft(line) && h("small", hasLeft(line)),
      ),
      COLUMNS.map(([name]) => h("td", line[name])),
    );
  const headings = COLUMNS.map(([, short, title]) =>
    h("th", { scope: "col", "aria-label": title }, h("abbr", { title }, short)),
  );
  return h(
    "table.ratings.standings",
    h("thead", h("tr", h("th", { scope: "col" }, say("Place", "Puesto")), headings)),
    h("tbody", lines.map(row)),
  );
}

const casesFile = (id) => `cases-${id}.jsonl`;

/** As bytes, since reading text drops the mark that tells a spreadsheet the encoding. */
function fetchFile(api, path) {
  return api.retry(async () => (await api.open(path, { signal: api.signal })).blob());
}

async function saveStandings(api, id) {
  const file = await fetchFile(api, `tournaments/${id}/standings.csv`);
  download(`standings-${id}.csv`, file, file.type);
}

async function saveCases(api, id) {
  const file = await fetchFile(api, `records?tournament=${id}&cases=true&trailer=true`);
  // Behind some proxies an answer that was cut looks whole, but it lacks its last line.
  if (!/^\{"end":true.*\}\s*$/m.test(await file.slice(-1000).text())) {
    throw new Problem({
      detail: say(
        "The download was cut short. Try again.",
        "La descarga se ha cortado. Inténtalo otra vez.",
      ),
    });
  }
  download(casesFile(id), file, file.type);
}

export function standingsPanels({ api, tournament }) {
  const { id, format, standings } = tournament;
  return [
    h(
      "section.overall.panel.stack",
      standingsTable(tournament, standings),
      h(
        "small",
        COLUMNS.map(([, short, title]) => `${short}: ${title.toLowerCase()}. `),
        format !== "round_robin" &&
          say(
            "Whoever went further in the knockout comes first. ",
            "Va delante quien llegó más lejos en la eliminatoria. ",
          ),
        say(
          "The order is by wins, difference of points, points for, the match between them, and the draw.",
          "El orden es por victorias, diferencia de puntos, puntos a favor, el encuentro entre ellos y el sorteo.",
        ),
      ),
    ),
    h(
      "section.downloads.panel.stack",
      h("h2", say("Downloads", "Descargas")),
      h(
        "div.row",
        actionButton(say("Standings (CSV)", "Clasificación (CSV)"), () => saveStandings(api, id)),
        actionButton(say("Every game's record", "Todas las actas"), () => saveCases(api, id)),
      ),
      h(
        "p",
        say(
          "To audit all the records at once, on a computer: ",
          "Para auditar todas las actas de una vez, en un ordenador: ",
        ),
        h("code", `tapete audit ${casesFile(id)}`),
      ),
    ),
  ];
}
