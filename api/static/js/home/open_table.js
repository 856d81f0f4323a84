// Opening a table, and going to sit at it.

import { Api } from "../api.js";
import { prepareJoin, saveHostTokens } from "../seat/joining.js";
import { savedPlayer } from "../storage.js";

export async function openTable({ signal }, request, name) {
  // A player's token makes it the host on all its devices.
  const view = await new Api(signal, savedPlayer()?.token).post("tables", request);
  saveHostTokens(view);
  await prepareJoin(view, { name, seat: 0 });
  location.hash = `#/table/${view.id}`;
}
