// A player's games, wins and luck with the cards, in each game.

import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { language, say } from "../i18n.js";

const COLUMNS = [
  say("Game", "Juego"),
  say("Games", "Partidas"),
  say("Won", "Ganadas"),
  say("Luck", "Suerte"),
];
const LUCK = say(
  "Luck is where the cards dealt stand among as many fair deals, from 0 to 100. One player in 20 is above 95 by chance.",
  "La suerte sitúa las cartas recibidas entre otros tantos repartos limpios, de 0 a 100. Uno de cada 20 jugadores pasa de 95 por azar.",
);
const oneDecimal = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

export async function statistics(api, player, heading) {
  async function row([game, { title }]) {
    const { games, wins, luck } = await api.get(`players/${player.id}/statistics`, { game });
    if (!luck.deals) return null;
    const cells = [games, wins, oneDecimal.format(luck.percentile)].map((each) => h("td", each));
    return h("tr", h("th", { scope: "row" }, title), cells);
  }
  const rows = (await Promise.all(Object.entries(GAMES).map(row))).filter(Boolean);
  if (!rows.length) return null;
  const headings = COLUMNS.map((each) => h("th", { scope: "col" }, each));
  return h(
    "div.stack.statistics",
    h("h2", heading),
    h("table.ratings", h("thead", h("tr", headings)), h("tbody", rows)),
    h("small", LUCK),
  );
}
