// The expert's review of an ended game, shown for one seat at a time.

import { ignoring } from "../api.js";
import { h, select } from "../dom.js";
import { nameOf, say } from "../i18n.js";
import { sleep } from "../sleep.js";

const POLL_MS = 700;

/** How each verdict but `fine` is marked, as in chess. */
export const MARKS = { doubtful: "?!", mistake: "?" };

export class Review {
  /** Null until somebody asks for it; then `pending`, and then `ready`. */
  status = null;
  #bySeq = new Map();
  #chosen = null;

  constructor(api, view, onChange) {
    Object.assign(this, { api, onChange, view, path: `tables/${view.id}/review` });
  }

  /** The seat under review: the reader's own, until another is chosen. */
  get seat() {
    return this.#chosen ?? this.view.seat ?? this.#seats[0];
  }

  get #seats() {
    const judged = new Set([this.view.seat, ...[...this.#bySeq.values()].map(({ seat }) => seat)]);
    return this.view.seats.map(({ seat }) => seat).filter((seat) => judged.has(seat));
  }

  /** Shows one that was asked for before. */
  async load() {
    await this.#follow(await this.api.get(this.path).catch(ignoring("no_review")));
  }

  async ask() {
    await this.#follow(await this.api.post(this.path));
  }

  /** The judgement of a step that is a move of the seat under review. */
  of({ seq, action }) {
    const move = action && this.#bySeq.get(seq);
    return move?.seat === this.seat ? move : undefined;
  }

  get summary() {
    if (this.seat === undefined) return say("No moves to review", "No hay jugadas que analizar");
    const moves = [...this.#bySeq.values()].filter(({ seat }) => seat === this.seat);
    const count = (verdict) => moves.filter((move) => move.verdict === verdict).length;
    const [mistakes, doubtful] = [count("mistake"), count("doubtful")];
    const counts = say(
      `Mistakes (?): ${mistakes} · Doubtful (?!): ${doubtful}`,
      `Errores (?): ${mistakes} · Dudosas (?!): ${doubtful}`,
    );
    return [this.#whose(), h("br"), h("span.slips", counts)];
  }

  #whose() {
    const label = say("Review of ", "Análisis de ");
    const names = this.#seats.map((seat) => [seat, nameOf(this.view, seat)]);
    if (names.length === 1) return h("b", label, names[0][1]);
    const onchange = ({ target }) => {
      this.#chosen = Number(target.value);
      this.onChange();
    };
    const attributes = { name: "reviewed", "data-key": "reviewed", onchange };
    return h("label", label, select(attributes, names, this.seat));
  }

  async #follow(answer) {
    while (answer) {
      this.status = answer.status;
      this.#bySeq = new Map(answer.moves.map((move) => [move.seq, explained(move)]));
      this.onChange();
      if (answer.status === "ready") return;
      await sleep(POLL_MS, this.api.signal);
      answer = await this.api.get(this.path);
    }
  }
}

function explained(move) {
  return move.reason ? { ...move, sentence: `${move.sentence}. ${move.reason}` } : move;
}
