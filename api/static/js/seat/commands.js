// A seat's commands: signed, sent one at a time, and their receipts and notices kept.

import { showError } from "../alerts.js";
import { Problem, randomHex, withQuery } from "../api.js";
import { savedPlayer, savedSeat, updateSeat } from "../storage.js";
import { keepDisputesReceipt } from "./disputes_receipt.js";
import { lostSeatNote, noteLostSeat } from "./lost_seat.js";
import { keepNotice, keepReceipt, rememberSeat } from "./receipts.js";
import { CANNOT_SIGN, KEY_REPLACED, derivedKey, heldKey, newKey, sign } from "./signing.js";

const MOST_ATTEMPTS = 8;
// After these refusals the table or the seat's key has changed, and a new signature may do.
const STALE = ["table_moved", "bad_signature", "signature_required"];

export class SeatCommands {
  #previous = null;
  #hasLeft = false;

  /** `latest` is the newest view that has arrived, which the screen may not show yet. */
  constructor(api, latest, socket = null) {
    Object.assign(this, { api, latest, socket, path: `tables/${latest.id}` });
  }

  saw(view) {
    if (view.seq >= this.latest.seq) this.latest = view;
  }

  /** An action is signed only for the turn of the view `seen`, or if `anyTime` for its round. */
  act(action, seen, anyTime) {
    const turn = anyTime ? null : seen.turn;
    const span = anyTime ? "round" : "turn";
    const viewToSign = () => (this.latest[span] === seen[span] ? this.latest : seen);
    return this.#send({ sent: action, turn }, { viewToSign, needsTurn: !anyTime });
  }

  resign() {
    return this.#send({ sent: { type: "resign" } });
  }

  resume() {
    return this.#send({ sent: { type: "resume" } });
  }

  async leave() {
    // A private table shows nothing more to a seat that has left.
    await keepDisputesReceipt(this.api, this.latest);
    await this.#send({ sent: { type: "leave" } });
    const { id } = this.latest;
    updateSeat(id, { token: null });
    // Another tab may have found the seat gone first.
    if (lostSeatNote(id)) noteLostSeat(id, null);
  }

  /** Changes seats before the start. It is signed as the leave with which it begins. */
  move(to) {
    return this.#send({ sent: { type: "leave" }, to });
  }

  /** Whether the seat was given up here, which is known once its commands are answered. */
  async hasLeft() {
    await Promise.allSettled([this.#previous]);
    return this.#hasLeft;
  }

  /** Gives the seat this key in place of one that is held here, which signs for it. */
  async changeKey(key) {
    await this.#send({ sent: { type: "key", key: key.publicKey } });
    updateSeat(this.latest.id, { key });
  }

  #send(...command) {
    const ready = Promise.allSettled([this.#previous]);
    return (this.#previous = ready.then(() => this.#signAndSend(...command)));
  }

  async #signAndSend(command, { viewToSign = () => this.latest, needsTurn } = {}) {
    await rememberSeat(this.api, this.latest);
    for (let signings = 1; ; signings++) {
      const key = await this.#key();
      const signature = key && (await sign(key, viewToSign(), command.sent));
      try {
        const signed = { ...command, signature };
        return await ("to" in command ? this.#requestMove(signed) : this.#request(signed));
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

  /** What the socket leaves unanswered goes by HTTP, and its key has it carried out only once. */
  async #request(given) {
    const { id, seat, seq } = this.latest;
    const command = { ...given, key: randomHex(16) };
    const { sent } = command;
    let receipt = await this.socket?.send(command);
    if (!receipt) {
      const answer = await this.#sendByHttp(command, seat);
      this.saw(answer);
      receipt = answer.receipt;
    }
    await keepReceipt(this.api, id, receipt, { seat, sent, after: seq });
    if (sent.type === "leave") this.#hasLeft = true;
    // The next command is signed over the view that this one left.
    else if (this.latest.seq < receipt.seq)
      this.saw((await this.socket?.viewAfter(receipt.seq)) ?? (await this.api.get(this.path)));
    return this.latest;
  }

  async #requestMove({ sent, to, signature }) {
    const { id, seat, seq, seats, keys } = this.latest;
    // On another device than the one that joined, the entropy is unknown and could not be checked.
    const entropy = savedSeat(id).entropy ?? randomHex(16);
    const [path, headers] = [`${this.path}/seats/${to}/move`, signatureHeader(signature)];
    const { receipts } = await this.api.json("POST", path, { entropy }, headers);
    updateSeat(id, { entropy });
    const name = seats[seat].player ? "Player" : seats[seat].name;
    const join = { type: "join", name, entropy, key: keys[seat] };
    await keepReceipt(this.api, id, receipts[0], { seat, sent, after: seq });
    await keepReceipt(this.api, id, receipts[1], { seat: to, sent: join, after: seq });
    this.saw(await this.api.get(this.path));
    return this.latest;
  }

  #sendByHttp({ sent, turn, key, signature }, seat) {
    const [method, path, body] = {
      resign: ["POST", "resignation"],
      resume: ["POST", `seats/${seat}/return`],
      leave: ["DELETE", `seats/${seat}`],
      key: ["POST", "keys", { key: sent.key }],
    }[sent.type] ?? ["POST", withQuery("actions", { turn }), sent];
    const headers = { "Idempotency-Key": key, ...signatureHeader(signature) };
    return this.api.json(method, `${this.path}/${path}`, body, headers);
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
    await this.#request({ sent: { type: "key", key: key.publicKey } });
    warnKeyReplaced(id);
    return key;
  }
}

const signatureHeader = (signature) => signature && { "Tapete-Signature": signature };

export function warnKeyReplaced(table) {
  updateSeat(table, { isKeyReplaced: true });
  showError(KEY_REPLACED);
}
