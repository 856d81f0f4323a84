// A player as others see it: its ratings, statistics and games, and how it has done against you.

import { Api } from "../api.js";
import { button, field, form, h, show } from "../dom.js";
import { MORE, PAGE, panel, tableList } from "../home/table_list.js";
import { say } from "../i18n.js";
import { savedPlayer } from "../storage.js";
import { blockSwitch } from "./blocks.js";
import { ratings } from "./ratings.js";
import { statistics } from "./statistics.js";

export async function profileScreen(root, { id, signal }) {
  const me = savedPlayer();
  const [api, anyone] = [new Api(signal, me?.token), new Api(signal)];
  const player = await anyone.get(`players/${id || "0"}`);
  const isRival = me && me.id !== player.id;
  const [record, figures, block, games] = await Promise.all([
    isRival && recordAgainst(api, player, me),
    statistics(api, player, say("Statistics", "Estadísticas")),
    isRival && blockSwitch(api, player),
    gamesPanel(anyone, player),
  ]);
  document.title = `${player.name} · Tapete`;
  root.className = "columns";
  root.append(
    h(
      "section.panel.stack.profile",
      // Names are not unique, and ids are.
      h("h1", player.name, h("small", `${say("Player", "Jugador")} ${player.id}`)),
      record,
      ratings(player),
      figures,
      block,
      me?.id !== player.id && operatorsPart(signal, player),
    ),
    games,
  );
}

async function recordAgainst(api, player, me) {
  const against = (one, other) => api.get(`players/${one.id}/statistics`, { against: other.id });
  const [theirs, mine] = await Promise.all([against(player, me), against(me, player)]);
  const { games } = theirs;
  const played = say(`${games} game`, `${games} partida`) + (games === 1 ? "" : "s");
  const sentence = say(
    `${played} against you: ${player.name} won ${theirs.wins}, and you won ${mine.wins}.`,
    `${played} contra ti: ${player.name} ganó ${theirs.wins}, y tú ${mine.wins}.`,
  );
  const none = say("No games against you yet.", "Aún no ha jugado contra ti.");
  return h("p.record", games ? sentence : none);
}

async function gamesPanel(api, player) {
  const place = h("div");
  const none = say("No public games yet.", "Aún no hay partidas públicas.");
  const stateOf = ({ status }) =>
    status === "waiting" ? say("Waiting", "En espera") : say("Watch", "Mirar");
  async function load(found, cursor) {
    const page = await api.get("tables", { player_id: player.id, limit: PAGE, cursor });
    const tables = [...found, ...page.tables];
    const more = () => load(tables, page.next);
    show(place, tableList(tables, none, stateOf), page.next && button(MORE, more, "button.quiet"));
  }
  await load([]);
  return panel("played", say("Games", "Partidas"), place);
}

/** The operator's token is kept only while this screen is open. */
function operatorsPart(signal, { id, name }) {
  const [place, path] = [h("div.stack"), `admin/players/${id}/ban`];
  async function draw(api) {
    const { banned } = await api.get(path);
    async function toggle() {
      await api.json(banned ? "DELETE" : "PUT", path);
      await draw(api);
    }
    const state = banned
      ? say(`${name} is banned.`, `${name} tiene un veto.`)
      : say(
          `A ban shuts ${name} out, and has bots hold its seats.`,
          `Un veto deja fuera a ${name}, y pone bots en sus asientos.`,
        );
    const label = banned ? say("Lift the ban", "Levantar el veto") : say("Ban", "Vetar");
    show(place, h("p", { role: "status" }, state), form("form.ban", toggle, h("button", label)));
  }
  const token = { name: "token", type: "password", required: true, pattern: "[ -~]+" };
  place.append(
    form(
      "form.row",
      (typed) => draw(new Api(signal, typed.token.trim())),
      field(say("The operator's token", "El token del operador"), h("input", token)),
      h("button", say("Enter", "Entrar")),
    ),
  );
  return h("details.operator", h("summary", say("For the operator", "Para el operador")), place);
}
