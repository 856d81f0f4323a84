// Taking a seat, and coming back to one.

import { Api, Problem, randomHex } from "./api.js";
import { isSameAction, termsOf } from "./audit/receipts.js";
import { field, h } from "./dom.js";
import { saveName, saveReceipt, saveSeat, playerName, savedSeat } from "./storage.js";
import { say } from "./i18n.js";

export function nameField() {
  const attributes = {
    name: "name",
    required: true,
    maxlength: 40,
    pattern: ".*\\S.*",
    autocomplete: "nickname",
  };
  return field(say("Your name", "Tu nombre"), h("input", { ...attributes, value: playerName() }));
}

/** The entropy is chosen after the commitment was read, so the server could not foresee it. */
export async function joinTable(view, name, signal) {
  const { id: table, commitment } = view;
  const { keys } = await new Api(signal).get("keys");
  const earlier = view.rematch_of && savedSeat(view.rematch_of);
  const entropy = randomHex(16);
  const api = new Api(signal, earlier?.token);
  const { token, receipt } = await api.post(`tables/${table}/seats`, { name, entropy, commitment });
  saveName(name);
  const known = keys.map((key) => key.public_key);
  saveSeat({
    table,
    at: Date.now(),
    token,
    commitment,
    entropy,
    terms: termsOf(view),
    keys: known,
  });
  await checkReceipt(table, receipt, { type: "join", name: receipt.sent.name, entropy });
}

/** Saves a receipt. One that is not for what was sent is remembered, and fails the audit. */
export async function checkReceipt(table, receipt, sent) {
  await saveReceipt(receipt);
  const seat = savedSeat(table);
  const isForThisTable = receipt.table === table && receipt.commitment === seat.commitment;
  if (isForThisTable && isSameAction(sent, receipt.sent)) return;
  saveSeat({ falseReceipt: receipt.seq, ...seat });
  throw new Problem({
    detail: say(
      "The server's receipt is not for what you sent. Audit this game.",
      "El recibo del servidor no corresponde a lo que enviaste. Audita esta partida.",
    ),
  });
}

/** The table as this browser may see it: from its seat if it still has one, or as a spectator. */
export async function loadTable(table, signal) {
  const seat = savedSeat(table);
  const api = new Api(signal, seat?.token);
  try {
    return { api, view: await api.get(`tables/${table}`) };
  } catch (error) {
    if (error.code !== "wrong_token") throw error;
    saveSeat({ ...seat, token: null });
    return loadTable(table, signal);
  }
}

export function hasEnded(view) {
  return view.status === "finished" || view.status === "abandoned";
}
