// A player's tables, from any device: its stream, and its list for what the stream does not tell.

import { Problem } from "../api.js";
import { checkPlayer } from "../player/identity.js";
import { savedSeat } from "../storage.js";
import { streamBatches } from "../table/stream.js";
import { BackgroundApi, orNothing } from "./background.js";
import { isAttended } from "./lead_tab.js";
import { drop, entries, noteCheckIn, record, recordLoss, tableOnScreen } from "./store.js";

const MOST_WATCHED = 30;
const RELIST_MS = 10_000;

export class PlayerWatch {
  #stop = new AbortController();
  #streaming = null;
  #listedAt = 0;
  #streamedAt = 0;
  // A list that was read before a row was streamed must not be taken in after it.
  #previous = null;

  constructor({ id, token }) {
    Object.assign(this, { id, token });
    this.api = new BackgroundApi(token, this.#stop.signal);
  }

  stop() {
    this.#stop.abort();
  }

  /** Call it every few seconds, and with `isUrgent` when the tables may have changed. */
  async tick(isUrgent) {
    if (this.api.signal.aborted) return;
    // The stream shows the player as present at every table, so it is closed when nobody is here.
    if (!isAttended()) this.#streaming?.abort();
    const hasWaited = (since) => Date.now() - since > RELIST_MS;
    const mayGoStale = !this.#streaming || this.#known().length > 0;
    if (isUrgent || (mayGoStale && hasWaited(this.#listedAt))) await this.#relist();
    if (isAttended() && !this.#streaming && hasWaited(this.#streamedAt)) this.#stream();
    await this.#readCheckIns();
  }

  /** Only the tournament knows when a check-in ends, a moment after its table has opened. */
  #readCheckIns() {
    return this.#inOrder(async () => {
      for (const { id, kind, tournament, match, checkInUntil } of this.#known()) {
        if (kind !== "match" || checkInUntil) continue;
        const found = await this.api
          .get(`tournaments/${tournament}/matches/${match}`)
          .catch(orNothing);
        if (found?.tables.at(-1) === id) noteCheckIn(id, found.check_in_until);
      }
    });
  }

  #known() {
    const isOwn = ({ player, lostAt }) => player === this.id && !lostAt;
    return entries().filter((each) => isOwn(each) && each.id !== tableOnScreen());
  }

  async #stream() {
    this.#streaming = new AbortController();
    this.#streamedAt = Date.now();
    let hasOpened = false;
    try {
      for await (const batch of streamBatches(this.api, "me/stream", this.#streaming.signal)) {
        if (!hasOpened) this.#relist();
        hasOpened = true;
        this.#inOrder(() => batch.forEach(([, row]) => record(row, { isNew: true })));
      }
    } catch (error) {
      this.#onFailure(error);
    }
    this.#streaming = null;
  }

  #relist() {
    this.#listedAt = Date.now();
    return this.#inOrder(async () => {
      const { tables } = await this.api.get(`me/tables?limit=${MOST_WATCHED}`);
      for (const row of tables) record(row);
      for (const entry of this.#known())
        if (!tables.some(({ id }) => id === entry.id)) await this.#explainAbsence(entry);
    });
  }

  /** The list follows the tables by a moment, so only the table can say that a seat was lost. */
  async #explainAbsence({ id, status, isKept }) {
    const isKnownToBeGone = savedSeat(id)?.token === null;
    if (status !== "waiting" || isKept || isKnownToBeGone) return drop(id);
    const view = await this.api.get(`tables/${id}`).catch(orNothing);
    return view && view.seat !== null ? record(view) : recordLoss(id, "freed");
  }

  #inOrder(work) {
    const done = Promise.resolve(this.#previous).then(work);
    return (this.#previous = done.catch((error) => this.#onFailure(error)));
  }

  /** Anything but a refusal is tried again at a later tick. */
  #onFailure(error) {
    if (!(error instanceof Problem)) return;
    this.stop();
    checkPlayer();
  }
}
