// Taking a seat, and coming back to one.

import { Api, Problem, randomHex } from "./api.js";
import { canonical } from "./audit/hashing.js";
import { field, h } from "./dom.js";
import { keepName, keepReceipt, keepSeat, playerName, seatAt } from "./keeping.js";
import { say } from "./words.js";

export function nameField() {
  const attributes = { name: "name", required: true, maxlength: 40, autocomplete: "nickname" };
  return field(say("Your name", "Tu nombre"), h("input", { ...attributes, value: playerName() }));
}

/** The entropy is chosen after the commitment was read, so the server could not foresee it. */
export async function sit(view, name, signal) {
  const { id: table, game, commitment } = view;
  const { keys } = await new Api(signal).get("keys");
  const earlier = view.rematch_of && seatAt(view.rematch_of);
  const entropy = randomHex(16);
  const api = new Api(signal, earlier?.token);
  const { token, receipt } = await api.post(`tables/${table}/seats`, { name, entropy, commitment });
  keepName(name);
  const known = keys.map((key) => key.public_key);
  keepSeat({ table, game, at: Date.now(), token, commitment, keys: known });
  await acknowledge(receipt, { type: "join", entropy });
}

/** Keeps a receipt, and objects unless it is for what was sent. */
export async function acknowledge(receipt, sent) {
  await keepReceipt(receipt);
  const spelling = (value) => canonical(Array.isArray(value) ? value.toSorted() : (value ?? []));
  const agrees = Object.keys(sent).every(
    (key) => spelling(sent[key]) === spelling(receipt.sent[key]),
  );
  if (agrees && receipt.commitment === seatAt(receipt.table)?.commitment) return;
  throw new Problem({
    detail: say(
      "The server's receipt is not for what you sent. Audit this game.",
      "El recibo del servidor no corresponde a lo que enviaste. Audita esta partida.",
    ),
  });
}

/** The table as this browser may see it: from its seat if it still has one, or as a spectator. */
export async function visit(table, signal) {
  const seat = seatAt(table);
  const api = new Api(signal, seat?.token);
  try {
    return { api, view: await api.get(`tables/${table}`) };
  } catch (error) {
    if (error.code !== "wrong_token") throw error;
    keepSeat({ ...seat, token: null });
    return visit(table, signal);
  }
}

export function hasEnded(view) {
  return view.status === "finished" || view.status === "abandoned";
}
