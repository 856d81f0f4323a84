// A seat's commands: signed, sent one at a time, and their receipts and notices kept.

import { showError } from "../alerts.js";
import { Problem, withQuery } from "../api.js";
import { savedPlayer, savedSeat, updateSeat } from "../storage.js";
import { keepDisputesReceipt } from "./disputes_receipt.js";
import { keepNotice, keepReceipt, rememberSeat } from "./receipts.js";
import {
  CANNOT_SIGN,
  KEY_REPLACED,
  derivedKey,
  heldKey,
  newKey,
  signatureHeader,
} from "./signing.js";

const MOST_ATTEMPTS = 8;
// After these refusals the table or the seat's key has changed, and a new signature may do.
const STALE = ["table_moved", "bad_signature", "signature_required"];

export class SeatCommands {
  #previous = null;

  /** `latest` is the newest view that has arrived, which the screen may not show yet. */
  constructor(api, latest) {
    Object.assign(this, { api, latest, path: `tables/${latest.id}` });
  }

  saw(view) {
    if (view.seq >= this.latest.seq) this.latest = view;
  }

  /** An action is signed only for the turn of the view `seen`, or if `anyTime` for its round. */
  act(action, seen, anyTime) {
    const path = withQuery("actions", { turn: anyTime ? null : seen.turn });
    const span = anyTime ? "round" : "turn";
    const viewToSign = () => (this.latest[span] === seen[span] ? this.latest : seen);
    return this.#send("POST", path, action, action, { viewToSign, needsTurn: !anyTime });
  }

  resign() {
    return this.#send("POST", "resignation", { type: "resign" });
  }

  resume() {
    return this.#send("POST", `seats/${this.latest.seat}/return`, { type: "resume" });
  }

  async leave() {
    // A private table shows nothing more to a seat that has left.
    await keepDisputesReceipt(this.api, this.latest);
    await this.#send("DELETE", `seats/${this.latest.seat}`, { type: "leave" });
    updateSeat(this.latest.id, { token: null });
  }

  /** Gives the seat this key in place of one that is held here, which signs for it. */
  async changeKey(key) {
    const body = { key: key.publicKey };
    await this.#send("POST", "keys", { type: "key", ...body }, body);
    updateSeat(this.latest.id, { key });
  }

  #send(...command) {
    const ready = Promise.allSettled([this.#previous]);
    return (this.#previous = ready.then(() => this.#signAndSend(...command)));
  }

  async #signAndSend(method, path, sent, body, { viewToSign = () => this.latest, needsTurn } = {}) {
    await rememberSeat(this.api, this.latest);
    for (let signings = 1; ; signings++) {
      const key = await this.#key();
      const headers = key && (await signatureHeader(key, viewToSign(), sent));
      try {
        return await this.#request(method, path, sent, body, headers);
      } catch (error) {
        const keep = () => error.notice && keepNotice(this.api, this.latest.id, error.notice);
        if (needsTurn) await keep();
        if (STALE.includes(error.code) && signings < MOST_ATTEMPTS) {
          this.saw(await this.api.get(this.path));
          // Any other command loses nothing by a refusal after which it is sent again.
          if (viewToSign() === this.latest) continue;
        }
        if (!needsTurn) await keep();
        throw error;
      }
    }
  }

  async #request(method, path, sent, body, headers) {
    const { id, seat, seq } = this.latest;
    const answer = await this.api.json(method, `${this.path}/${path}`, body, headers);
    this.saw(answer);
    await keepReceipt(this.api, id, answer.receipt, { seat, sent, after: seq });
    return answer;
  }

  /** If the seat's key is not held here, this registers one that is, and nothing signs for that. */
  async #key() {
    const { id, seat, seats, keys } = this.latest;
    if (!keys[seat]) return null;
    const held = await heldKey(this.latest);
    const isPlayers = savedPlayer()?.id === seats[seat].player;
    const key =
      held ?? (isPlayers ? await derivedKey(id) : (savedSeat(id).key ?? (await newKey())));
    if (!key) throw new Problem({ detail: CANNOT_SIGN });
    updateSeat(id, { key });
    if (held) return held;
    const body = { key: key.publicKey };
    await this.#request("POST", "keys", { type: "key", ...body }, body);
    warnKeyReplaced(id);
    return key;
  }
}

export function warnKeyReplaced(table) {
  updateSeat(table, { isKeyReplaced: true });
  showError(KEY_REPLACED);
}
