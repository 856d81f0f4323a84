// Hearing of a table's disputes, findings, looks and rulings. Every screen does so through this.

import { sleep } from "../sleep.js";

const POLL_MS = 2000;

export class DisputeWatch {
  #heard = 0;

  /** `onChange` is given all news once, and whether it is from before the screen opened. */
  constructor(api, id, onChange) {
    Object.assign(this, { api, id, onChange });
  }

  /** A socket or a stream that resumes sends again what has been heard. */
  async hear(news, isPast = false) {
    const unheard = news.filter(({ number }) => number > this.#heard);
    if (!unheard.length) return;
    this.#heard = unheard.at(-1).number;
    await this.onChange(unheard, isPast);
  }

  async poll(isPast = false) {
    const query = { after: this.#heard, names: true };
    await this.hear((await this.api.get(`tables/${this.id}/disputes/news`, query)).news, isPast);
  }

  /** For a screen that follows no table. */
  async keepPolling() {
    for (await this.poll(true); ; await this.poll()) await sleep(POLL_MS, this.api.signal);
  }
}
