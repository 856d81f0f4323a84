// Tables where somebody waits for company, and games that people are playing.

import { h, show } from "../dom.js";
import { say } from "../i18n.js";
import { termsOf } from "../options.js";
import { PAGE, dateOf, keepFresh, panel, tableList } from "./table_list.js";

// More tables are fetched than shown, since many have only bots and are left out.
const PLAYING_FETCHED = 100;

/** With the id of a `club`, they are that club's. */
export function openTables(api, club = null) {
  const place = h("div");
  const stateOf = ({ status }) =>
    status === "waiting" ? say("Join", "Unirse") : say("Watch", "Mirar");
  const detailOf = (table) => (table.options ? termsOf(table) : dateOf(table));
  keepFresh(api.signal, async () => {
    const [open, playing] = await Promise.all([
      api.get("tables", { club, open: true, limit: 4 * PAGE }),
      api.get("tables", { club, status: "playing", limit: PLAYING_FETCHED }),
    ]);
    const watchable = playing.tables.filter(({ seats }) => seats.some(({ bot }) => !bot));
    const none = say("No table is open now.", "Ahora no hay mesas abiertas.");
    const tables = [...open.tables, ...(club ? watchable : watchable.slice(0, PAGE / 2))];
    show(place, tableList(tables, none, stateOf, detailOf));
  });
  return panel("open", say("Open tables", "Mesas abiertas"), place);
}
