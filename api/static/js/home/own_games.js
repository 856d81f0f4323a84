// This browser's games, and its player's from any device: invitations, live games, and the rest.

import { Api } from "../api.js";
import { waitingFor } from "../board/board.js";
import { button, h, show } from "../dom.js";
import { say } from "../i18n.js";
import { orNothing } from "../news/background.js";
import { guestSeats, lookAt } from "../news/guest.js";
import { isHeldByBot, isInvitation, onNews } from "../news/store.js";
import { hasEnded } from "../seat/joining.js";
import { savedPlayer } from "../storage.js";
import { invitationList } from "./invitations.js";
import { MORE, PAGE, keepFresh, panel, tableList } from "./table_list.js";

export function ownGames(api) {
  const place = h("div");
  let wanted = PAGE;
  let latest = null;

  async function refresh() {
    const reading = (latest = Promise.all([asGuest(api, wanted), asPlayer(api.signal, wanted)]));
    const lists = await reading;
    if (reading === latest) draw(lists.flat());
  }

  function draw(all) {
    all.sort((one, other) => other.created_at.localeCompare(one.created_at));
    const [invitations, ended] = [all.filter(isInvitation), all.filter(hasEnded)];
    const live = all.filter((each) => !hasEnded(each) && !isInvitation(each));
    live.sort((one, other) => isDue(other) - isDue(one));
    const more = () => ((wanted += PAGE), refresh());
    const none = say("You have not played yet.", "Aún no has jugado.");
    show(
      place,
      invitationList(invitations, api.signal, refresh),
      tableList([...live, ...ended.slice(0, wanted)], none, stateOf),
      ended.length > wanted && button(MORE, more, "button.quiet"),
    );
  }

  keepFresh(api.signal, refresh);
  onNews(() => document.hidden || refresh(), api.signal);
  return panel("recent", say("Your games", "Tus partidas"), place);
}

const isDue = ({ to_act, seat }) => to_act.includes(seat);

function stateOf(table) {
  if (table.status === "waiting") return say("Waiting for players", "Faltan jugadores");
  if (isHeldByBot(table)) return say("A bot is playing for you", "Un bot juega por ti");
  return isDue(table) ? say("Your turn", "Te toca") : waitingFor(table);
}

/** Like `asPlayer`, returns every live table, and over `wanted` ended ones if there are so many. */
async function asGuest(api, wanted) {
  const seats = guestSeats();
  const live = seats.filter((seat) => !seat.hasEnded);
  const ended = seats.filter((seat) => seat.hasEnded).slice(0, wanted + 1);
  const load = ({ table }) => api.retry(() => lookAt(table));
  const looks = await Promise.all([...live, ...ended].map(load));
  return looks.flatMap(({ view, rematch }) => [view, rematch]).filter(Boolean);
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
