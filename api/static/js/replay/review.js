// The expert's review of an ended game.

import { ignoring } from "../api.js";
import { say } from "../i18n.js";
import { sleep } from "../sleep.js";

const POLL_MS = 700;

/** How each verdict but `fine` is marked, as in chess. */
export const MARKS = { doubtful: "?!", mistake: "?" };

export class Review {
  /** Null until somebody asks for it; then `pending`, and then `ready`. */
  status = null;
  #bySeq = new Map();

  constructor(api, id, onChange) {
    Object.assign(this, { api, onChange, path: `tables/${id}/review` });
  }

  /** Shows one that was asked for before. */
  async load() {
    await this.#follow(await this.api.get(this.path).catch(ignoring("no_review")));
  }

  async ask() {
    await this.#follow(await this.api.post(this.path));
  }

  /** The judgement of a step that is a person's move. */
  of({ seq, action }) {
    return action && this.#bySeq.get(seq);
  }

  get summary() {
    const count = (verdict) =>
      [...this.#bySeq.values()].filter((move) => move.verdict === verdict).length;
    const [mistakes, doubtful] = [count("mistake"), count("doubtful")];
    return say(
      `Mistakes (?): ${mistakes} · Doubtful (?!): ${doubtful}`,
      `Errores (?): ${mistakes} · Dudosas (?!): ${doubtful}`,
    );
  }

  async #follow(answer) {
    while (answer) {
      this.status = answer.status;
      this.#bySeq = new Map(answer.moves.map((move) => [move.seq, move]));
      this.onChange();
      if (answer.status === "ready") return;
      await sleep(POLL_MS, this.api.signal);
      answer = await this.api.get(this.path);
    }
  }
}
