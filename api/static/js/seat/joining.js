// Taking a seat, and coming back to one.

import { Api, Problem, randomHex } from "../api.js";
import { termsOf } from "../audit/receipts.js";
import { field, h } from "../dom.js";
import { say } from "../i18n.js";
import { keepDefaults } from "../preferences.js";
import * as storage from "../storage.js";
import { warnKeyReplaced } from "./commands.js";
import { isShutOut, lostSeatNote, noteLostSeat } from "./lost_seat.js";
import { keepReceipt, serverKeys } from "./receipts.js";
import { derivedKey, newKey } from "./signing.js";

export const hasEnded = ({ status }) => status === "finished" || status === "abandoned";

export function nameField(value = storage.playerName()) {
  const limits = { required: true, maxlength: 40, pattern: ".*\\S.*" };
  const input = h("input", { name: "name", autocomplete: "nickname", value, ...limits });
  return field(say("Your name", "Tu nombre"), input);
}

/** Saves the host's token and the invitation, from the answer that opens a table or a rematch. */
export function saveHostTokens(view) {
  const invitation = view.private ? view.invitation : undefined;
  if (view.host_token || invitation) {
    storage.saveAccess(view.id, { host: view.host_token, invitation });
  }
}

/** Saves a join for the table's screen to send, so that a reload repeats the same request. */
export async function prepareJoin(view, { name, seat }) {
  const { id, commitment } = view;
  const earlier = view.rematch_of && storage.savedSeat(view.rematch_of);
  const guestToken = earlier && !earlier.isPlayer && earlier.token;
  const player = guestToken ? null : storage.savedPlayer();
  // To sit again with another key would look like somebody else taking the seat.
  const key = storage.savedSeat(id)?.key ?? (await (player ? derivedKey(id) : newKey()));
  if (storage.savedSeat(id)?.token || storage.savedJoin(id)) return;
  const { host, invitation } = storage.savedAccess(id);
  // The entropy is chosen after the commitment was read, so the server could not foresee it.
  const entropy = randomHex(16);
  const body = { seat, entropy, commitment, invitation, host_token: host, key: key?.publicKey };
  keepDefaults();
  storage.saveJoin(id, {
    body: player ? body : { ...body, name },
    token: guestToken || player?.token,
    idempotencyKey: randomHex(16),
    seat: {
      table: id,
      commitment,
      entropy,
      terms: termsOf(view),
      key,
      isPlayer: !!player,
    },
  });
}

export async function finishJoin(id, signal) {
  const join = storage.savedJoin(id);
  if (!join) return;
  const api = new Api(signal, join.token);
  const keys = await serverKeys(api);
  const headers = { "Idempotency-Key": join.idempotencyKey };
  const { token, seat, receipt } = await api
    .json("POST", `tables/${id}/seats`, join.body, headers)
    .catch((error) => {
      if (error instanceof Problem) storage.saveJoin(id, null);
      throw error;
    });
  storage.updateSeat(id, { ...join.seat, at: Date.now(), token, keys });
  storage.saveJoin(id, null);
  if (lostSeatNote(id)) noteLostSeat(id, null);
  const { name, entropy, key } = join.body;
  if (name) storage.saveName(name);
  if (name || receipt.sent.entropy === entropy) {
    const sent = { type: "join", name: receipt.sent.name, entropy, key };
    return keepReceipt(api, id, receipt, { seat, sent });
  }
  // The player had sat down from another device, so this is the receipt of that join or of a key.
  storage.updateSeat(id, { entropy: null });
  if (receipt.sent.type !== "key") return;
  await keepReceipt(api, id, receipt, { seat, sent: { type: "key", key } });
  warnKeyReplaced(id);
}

/** The table as this browser may see it: from its seat if it has one, or as a spectator. */
export async function loadTable(id, signal) {
  const seatToken = storage.savedSeat(id)?.token;
  const { host, invitation } = storage.savedAccess(id);
  for (const token of [seatToken, storage.savedPlayer()?.token, host, invitation].filter(Boolean)) {
    const api = new Api(signal, token);
    const view = await api.get(`tables/${id}`).catch(isShutOut);
    if (view && token !== seatToken) forgetToken(id, seatToken, view);
    if (view) return { api, view };
  }
  const api = new Api(signal);
  const view = await api.get(`tables/${id}`);
  forgetToken(id, seatToken, view);
  return { api, view };
}

/** The table is there, as `view` shows, and has refused the seat's token. */
function forgetToken(id, token, view) {
  const saved = storage.savedSeat(id);
  if (!token || saved?.token !== token) return;
  storage.updateSeat(id, { token: null });
  if (view.seat === null) noteLostSeat(id, saved.isPlayer ? "player" : "guest");
}
