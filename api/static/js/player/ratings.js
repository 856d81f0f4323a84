// A player's ratings, and each game's leaderboard.

import { button, field, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { language, say } from "../i18n.js";

const NONE = say("No rated games yet.", "Aún no hay partidas puntuables.");
const COLUMNS = [say("Rating", "Nivel"), say("Games", "Partidas"), say("Won", "Ganadas")];
const oneDecimal = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** Each row is a label, its figures, and whether it is the viewer's own. */
function ratingTable(heading, rows) {
  const row = ([label, { rating, games, wins }, isOwn]) =>
    h(
      "tr",
      { classes: { scored: isOwn } },
      h("th", { scope: "row" }, label),
      [oneDecimal.format(rating), games, wins].map((each) => h("td", each)),
    );
  const headings = [heading, ...COLUMNS].map((each) => h("th", { scope: "col" }, each));
  return rows.length
    ? h("table.ratings", h("thead", h("tr", headings)), h("tbody", rows.map(row)))
    : h("p.empty", NONE);
}

export function ratings(player) {
  const rows = Object.entries(player.ratings).map(([game, figures]) => [
    GAMES[game].title,
    figures,
  ]);
  return ratingTable(say("Game", "Juego"), rows);
}

export function leaderboard(api, me, club = null) {
  const place = h("div");
  async function load(game, found = [], cursor = null) {
    const page = await api.get("leaderboard", { game, club, cursor });
    const players = [...found, ...page.players];
    const link = ({ id, name }) => h("a", { href: `#/player/${id}` }, name);
    const rows = players.map((each, at) => [[`${at + 1}. `, link(each)], each, each.id === me?.id]);
    const more = () => load(game, players, page.next);
    show(
      place,
      ratingTable(say("Player", "Jugador"), rows),
      page.next && button(say("More", "Más"), more, "button.quiet"),
    );
  }
  const games = Object.entries(GAMES).map(([name, { title }]) => [name, title]);
  const first = Object.keys(me?.ratings ?? {})[0] ?? games[0][0];
  load(first);
  return h(
    "section.panel.stack.leaderboard",
    h("h2", say("Leaderboard", "Clasificación")),
    field(
      say("Game", "Juego"),
      select({ name: "game", onchange: ({ target }) => load(target.value) }, games, first),
    ),
    place,
  );
}
