// The first screen: a new game, and the lists of tables.

import { Api } from "../api.js";
import { gameSpecs } from "../catalogue.js";
import { h } from "../dom.js";
import { say } from "../i18n.js";
import { newTable } from "./new_table.js";
import { openTables } from "./open_tables.js";
import { ownGames } from "./own_games.js";
import { search } from "./search.js";
import { formOrSearch } from "./seek_status.js";

export async function homeScreen(root, { query, signal }) {
  const api = new Api(signal);
  const specs = await gameSpecs(api);
  root.className = "stack";
  root.append(
    formOrSearch(api, newTable(api, specs)),
    h(
      "p.panel.row",
      h("a.button", { href: "#/clubs" }, say("Clubs and tournaments", "Clubes y torneos")),
      say(
        "Play with your own people, and run a championship.",
        "Juega con tu gente y organiza un campeonato.",
      ),
    ),
    h("div.lists", ownGames(api), openTables(api), search(api, query)),
  );
}
