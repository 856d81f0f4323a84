// The first screen: a new game, and the lists of tables.

import { Api } from "../api.js";
import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { newTable } from "./new_table.js";
import { openTables } from "./open_tables.js";
import { ownGames } from "./own_games.js";
import { search } from "./search.js";
import { formOrSearch } from "./seek_status.js";

export async function homeScreen(root, { query, signal }) {
  const api = new Api(signal);
  const { games } = await api.get("games");
  const specs = Object.keys(GAMES).map((name) => games.find((spec) => spec.name === name));
  root.className = "stack";
  root.append(
    formOrSearch(api, newTable(api, specs)),
    h("div.lists", ownGames(api), openTables(api), search(api, query)),
  );
}
