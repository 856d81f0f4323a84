// Checking each receipt as it arrives. One that is false is remembered, and fails the audit.

import { Problem } from "../api.js";
import { canVerify, isSigned, keyWithId } from "../audit/ed25519.js";
import { isSameAction } from "../audit/receipts.js";
import { say } from "../i18n.js";
import { saveEvidence, savedSeat, updateSeat } from "../storage.js";

// A kind is told by its fields, here and in a file. With one more, a notice could pass for a
// receipt, and vouch for a command that was never sent.
const COMMON_FIELDS = ["table", "commitment", "seq", "hash", "key_id"];
const FIELDS = {
  receipt: [...COMMON_FIELDS, "seat", "sent"],
  notice: [...COMMON_FIELDS, "seat", "sent", "at", "code", "turn", "signed_seq"],
  disputes: [...COMMON_FIELDS, "disputes", "looks"],
};

export async function serverKeys(api) {
  return (await api.get("keys")).keys.map((each) => each.public_key);
}

/** Saves what is seen of a seat that the player took on another device. */
export async function rememberSeat(api, view) {
  const { id, commitment } = view;
  if (savedSeat(id)?.keys?.length) return;
  const keys = await serverKeys(api);
  const seen = { table: id, at: Date.now(), commitment, terms: {}, isPlayer: true };
  updateSeat(id, { ...seen, ...savedSeat(id), keys });
}

/** Whether the server signed it, for this table. The signature is checked only where it can be. */
export async function isGenuine(api, table, kind, { signature, ...fields }) {
  const { commitment, keys } = savedSeat(table);
  // A disputes receipt has `closing` only once an arbiter has closed the table.
  const names = Object.keys(fields).filter((name) => kind !== "disputes" || name !== "closing");
  const isOfKind = `${names.sort()}` === `${FIELDS[kind].toSorted()}`;
  if (!isOfKind || !Number.isInteger(fields.seq)) return false;
  if (fields.table !== table || fields.commitment !== commitment) return false;
  if (!(await canVerify())) return true;
  // The server may have changed its key since the seat was taken.
  const key = keyWithId(keys, fields.key_id) ?? keyWithId(await serverKeys(api), fields.key_id);
  return isSigned(key, `${kind}/1`, fields, signature);
}

export async function keepNotice(api, table, notice) {
  if (await isGenuine(api, table, "notice", notice)) await saveEvidence(table, notice);
}

/**
 * `after` is an event from before the command was sent. A false receipt is not kept, since it would
 * vouch for what somebody else sent.
 */
export async function keepReceipt(api, table, receipt, { seat, sent, after = 0 }) {
  const isForSent =
    receipt?.seat === seat && receipt.seq > after && isSameAction(sent, receipt.sent ?? {});
  if (isForSent && (await isGenuine(api, table, "receipt", receipt))) {
    return saveEvidence(table, receipt);
  }
  updateSeat(table, { falseReceipt: savedSeat(table).falseReceipt ?? receipt?.seq ?? 0 });
  throw new Problem({
    detail: say(
      "The server's receipt is not for what you sent. Audit this game.",
      "El recibo del servidor no corresponde a lo que enviaste. Audita esta partida.",
    ),
  });
}
