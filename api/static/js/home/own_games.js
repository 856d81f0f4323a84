// This browser's games, and its player's from any device: every live one, and then the rest.

import { Api, Problem } from "../api.js";
import { waitingFor } from "../board/board.js";
import { button, h, show } from "../dom.js";
import { say } from "../i18n.js";
import { hasEnded, loadTable } from "../seat/joining.js";
import { recentSeats, savedPlayer, updateSeat } from "../storage.js";
import { MORE, PAGE, keepFresh, panel, tableList } from "./table_list.js";

export function ownGames({ signal }) {
  const place = h("div");
  const endedViews = new Map();
  let wanted = PAGE;

  async function refresh() {
    const lists = await Promise.all([
      asGuest(signal, wanted, endedViews),
      asPlayer(signal, wanted),
    ]);
    const tables = lists
      .flat()
      .toSorted((one, other) => other.created_at.localeCompare(one.created_at));
    const [live, ended] = [tables.filter((each) => !hasEnded(each)), tables.filter(hasEnded)];
    live.sort((one, other) => isDue(other) - isDue(one));
    const more = () => ((wanted += PAGE), refresh());
    show(
      place,
      tableList(
        [...live, ...ended.slice(0, wanted)],
        say("You have not played yet.", "Aún no has jugado."),
        stateOf,
      ),
      ended.length > wanted && button(MORE, more, "button.quiet"),
    );
  }
  keepFresh(signal, refresh);
  return panel("recent", say("Your games", "Tus partidas"), place);
}

const isDue = ({ to_act, seat }) => to_act.includes(seat);

function stateOf(table) {
  if (table.status === "waiting") return say("Waiting for players", "Faltan jugadores");
  return isDue(table) ? say("Your turn", "Te toca") : waitingFor(table);
}

/** Like `asPlayer`, returns every live table, and over `wanted` ended ones if there are so many. */
async function asGuest(signal, wanted, endedViews) {
  const seats = recentSeats().filter(({ isPlayer, token }) => token && !isPlayer);
  const ended = seats.filter((seat) => seat.hasEnded).slice(0, wanted + 1);
  async function load({ table }) {
    if (endedViews.has(table)) return endedViews.get(table);
    // It may have been deleted, or the server given a new data folder.
    const view = await loadTable(table, signal).then((loaded) => loaded.view, orNothing);
    if (!view || hasEnded(view)) {
      endedViews.set(table, view);
      updateSeat(table, view ? { hasEnded: true } : { isGone: true });
    }
    return view;
  }
  const live = seats.filter((seat) => !seat.hasEnded && !seat.isGone);
  return (await Promise.all([...live, ...ended].map(load))).filter(Boolean);
}

async function asPlayer(signal, wanted) {
  const api = new Api(signal, savedPlayer()?.token);
  const tables = [];
  for (let cursor = ""; api.token && cursor !== null && tables.filter(hasEnded).length <= wanted;) {
    const page = await api.get("me/tables", { cursor }).catch(orNothing);
    tables.push(...(page?.tables ?? []));
    cursor = page?.next ?? null;
  }
  return tables;
}

const orNothing = (error) => (error instanceof Problem ? null : Promise.reject(error));
