// Tables to join or watch, this browser's own games, and a search of finished ones.

import { Problem } from "../api.js";
import { field, form, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { recentSeats, savedSeat } from "../storage.js";
import { sleep } from "../sleep.js";
import { formatDate, nameOf, say } from "../i18n.js";

const SHOWN = 6;
const REFRESH_MS = 5000;

function section(name, title, ...content) {
  return h(`section.panel.${name}`, h("h2", title), content);
}

function rows(tables, verbFor, whenEmpty) {
  const drawable = tables.filter((table) => table.game in GAMES);
  return drawable.length
    ? drawable.map((table) => row(table, verbFor(table)))
    : h("li.empty", whenEmpty);
}

function row(table, verb) {
  const names = table.seats.map(({ seat }) => nameOf(table, seat)).join(", ");
  const score = table.round > 0 && GAMES[table.game].lengths && ` · ${table.scores.join("–")}`;
  const screen = table.status === "finished" ? "replay" : "table";
  return h(
    "li",
    { "data-key": table.id },
    h(
      "a",
      { href: `#/${screen}/${table.id}` },
      h(
        "span",
        h("b", GAMES[table.game].title),
        score,
        h("small", names),
        h("small", formatDate(table.created_at)),
      ),
      h("span.verb", verb),
    ),
  );
}

const replay = () => say("Replay", "Repetición");

export function openTables(api) {
  const list = h("ul.tables");
  const verbFor = ({ status }) =>
    status === "waiting" ? say("Join", "Unirse") : say("Watch", "Mirar");
  async function refresh() {
    for (; ; await sleep(REFRESH_MS, api.signal)) {
      if (document.hidden && list.hasChildNodes()) continue;
      const listed = (status) => api.get("tables", { status, limit: SHOWN });
      const pages = await Promise.all([listed("waiting"), listed("playing")]);
      const tables = pages.flatMap((page) => page.tables).slice(0, SHOWN + 2);
      show(
        list,
        rows(tables, verbFor, say("No table is open now.", "Ahora no hay mesas abiertas.")),
      );
    }
  }
  refresh();
  return section("open", say("Open tables", "Mesas abiertas"), list);
}

export function ownGames(api) {
  const list = h("ul.tables");
  const verbFor = ({ id, status }) => {
    if (status === "finished") return replay();
    return savedSeat(id).token ? say("Go back", "Volver") : say("Watch", "Mirar");
  };
  // The server may have been given a new data folder since.
  const ignoreMissing = (error) => (error instanceof Problem ? [] : Promise.reject(error));
  async function load() {
    const seats = recentSeats().slice(0, SHOWN + 2);
    const views = await Promise.all(
      seats.map(({ table }) => api.get(`tables/${table}`).catch(ignoreMissing)),
    );
    show(list, rows(views.flat(), verbFor, say("You have not played yet.", "Aún no has jugado.")));
  }
  load();
  return section("recent", say("Your games", "Tus partidas"), list);
}

export function search(api) {
  const list = h("ul.tables");
  const more = h("div");
  async function find(filters, found = [], cursor = null) {
    const { game, player, day } = filters;
    const [since, until] = ["00:00", "23:59:59.999"].map(
      (time) => day && new Date(`${day}T${time}`).toISOString(),
    );
    const query = {
      status: "finished",
      game,
      player: player?.trim(),
      since,
      until,
      cursor,
      limit: SHOWN,
    };
    const page = await api.get("tables", query);
    const tables = [...found, ...page.tables];
    const nextPage = () => find(filters, tables, page.next);
    if (page.next && !page.tables.length) return nextPage();
    show(list, rows(tables, replay, say("No game was found.", "No se encontró ninguna partida.")));
    show(more, page.next && h("button.quiet", { onclick: nextPage }, say("More", "Más")));
  }
  const games = Object.entries(GAMES).map(([name, game]) => [name, game.title]);
  find({});
  return section(
    "search",
    say("Past games", "Partidas jugadas"),
    form(
      "form.grid",
      (filters) => find(filters),
      field(say("Player", "Jugador"), h("input", { name: "player", maxlength: 40 })),
      field(say("Game", "Juego"), select({ name: "game" }, [["", say("Any", "Todos")], ...games])),
      field(say("Day", "Día"), h("input", { name: "day", type: "date", max: "9999-12-31" })),
      h("button", say("Search", "Buscar")),
    ),
    list,
    more,
  );
}
