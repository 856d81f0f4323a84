// The first screen: a new game, and the lists of tables.

import { Api } from "../api.js";
import { h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { openTables, ownGames, search } from "./lists.js";
import { newTable } from "./new_table.js";

export async function homeScreen(root, { signal }) {
  const api = new Api(signal);
  const { games } = await api.get("games");
  const specs = Object.keys(GAMES).map((name) => games.find((spec) => spec.name === name));
  root.className = "home";
  root.append(newTable(api, specs), h("div.lists", openTables(api), ownGames(api), search(api)));
}
