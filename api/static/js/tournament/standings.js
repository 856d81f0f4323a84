// The standings, of a group or of the whole tournament, and the files to download.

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

export function standingsPanels({ api, tournament }) {
  const { id, format, standings } = tournament;
  const [sheet, cases] = [`standings-${id}.csv`, `cases-${id}.jsonl`];
  // As bytes, since reading it as text would drop the mark that tells a spreadsheet its encoding.
  const save = (path, name) => async () => {
    const read = async () =>
      (await api.open(`tournaments/${id}/${path}`, { signal: api.signal })).blob();
    const file = await api.retry(read);
    download(name, file, file.type);
  };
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
        actionButton(say("Standings (CSV)", "Clasificación (CSV)"), save("standings.csv", sheet)),
        actionButton(say("Every game's record", "Todas las actas"), save("cases", cases)),
      ),
      h(
        "p",
        say(
          "To audit all the records at once, on a computer: ",
          "Para auditar todas las actas de una vez, en un ordenador: ",
        ),
        h("code", `tapete audit ${cases}`),
      ),
    ),
  ];
}
