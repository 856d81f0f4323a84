// A seat's commands: signed, sent one at a time, and their receipts and notices kept.

import { Problem, withQuery } from "../api.js";
import { isSameAction } from "../audit/receipts.js";
import { say } from "../i18n.js";
import { saveReceipt, savedSeat, updateSeat } from "../storage.js";
import { CANNOT_SIGN, newKey, signatureHeader } from "./signing.js";

const MOST_ATTEMPTS = 8;
const NOTICES_KEPT = 20;

export class SeatCommands {
  #previous = null;

  /** `latest` is the newest view that has arrived, which the screen may not show yet. */
  constructor(api, latest) {
    Object.assign(this, { api, latest, path: `tables/${latest.id}` });
  }

  saw(view) {
    if (view.seq >= this.latest.seq) this.latest = view;
  }

  /** With a `turn`, it is refused on any other. */
  act(action, turn) {
    return this.#send("POST", withQuery("actions", { turn }), action, action);
  }

  resign() {
    return this.#send("POST", "resignation", { type: "resign" });
  }

  resume() {
    return this.#send("POST", `seats/${this.latest.seat}/return`, { type: "resume" });
  }

  async leave() {
    await this.#send("DELETE", `seats/${this.latest.seat}`, { type: "leave" });
    updateSeat(this.latest.id, { token: null });
  }

  #send(...command) {
    const ready = Promise.allSettled([this.#previous]);
    return (this.#previous = ready.then(() => this.#signAndSend(...command)));
  }

  async #signAndSend(method, path, sent, body) {
    const { id } = this.latest;
    for (let signings = 1; ; signings++) {
      const key = await this.#key();
      const headers = key && (await signatureHeader(key, this.latest, sent));
      try {
        const answer = await this.api.json(method, `${this.path}/${path}`, body, headers);
        this.saw(answer);
        await checkReceipt(id, answer.receipt, sent);
        return answer;
      } catch (error) {
        const isStale = error.code === "table_moved" || error.code === "bad_signature";
        if (isStale && signings < MOST_ATTEMPTS) {
          this.saw(await this.api.get(this.path));
          continue;
        }
        const notices = [...(savedSeat(id).notices ?? []), error.notice].slice(-NOTICES_KEPT);
        if (error.notice) updateSeat(id, { notices });
        throw error;
      }
    }
  }

  /** A player who has come from another device registers this one's key first. */
  async #key() {
    const { id, seat, keys, commitment } = this.latest;
    if (!savedSeat(id)) {
      updateSeat(id, {
        table: id,
        at: Date.now(),
        commitment,
        terms: {},
        keys: [],
        isPlayer: true,
      });
    }
    const own = savedSeat(id).key;
    if (!keys[seat]) return null;
    if (keys[seat] === own?.publicKey) return own;
    const key = own ?? (await newKey());
    if (!key) throw new Problem({ detail: CANNOT_SIGN });
    updateSeat(id, { key });
    const answer = await this.api.post(`${this.path}/keys`, { key: key.publicKey });
    this.saw(answer);
    await checkReceipt(id, answer.receipt, { type: "key", key: key.publicKey });
    return key;
  }
}

/** Saves a receipt. One that is not for what was sent is remembered, and fails the audit. */
export async function checkReceipt(table, receipt, sent) {
  await saveReceipt(receipt);
  const seat = savedSeat(table);
  const isForThisTable = receipt.table === table && receipt.commitment === seat.commitment;
  if (isForThisTable && isSameAction(sent, receipt.sent)) return;
  updateSeat(table, { falseReceipt: seat.falseReceipt ?? receipt.seq });
  throw new Problem({
    detail: say(
      "The server's receipt is not for what you sent. Audit this game.",
      "El recibo del servidor no corresponde a lo que enviaste. Audita esta partida.",
    ),
  });
}
