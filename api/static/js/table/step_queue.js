// Showing commands one at a time, each for long enough to be followed.

import { serverTime } from "../api.js";
import { interimView } from "../games/index.js";

const BETWEEN_MOVES_MS = 300;
const INTERIM_MS = 1100;
const FOR_EACH_SCORE_MS = 1100;
// Pauses must not use up the end of a player's turn clock.
const CLOCK_RESERVE_MS = 6000;

export class StepQueue {
  #view;
  #queue = [];
  #isRunning = false;
  #wake = () => {};

  /** `present` is given each step, and before it perhaps a `{events, view, isInterim}`. */
  constructor(view, present) {
    this.#view = view;
    this.present = present;
  }

  add(step) {
    this.#queue.push(step);
    if (this.#shouldSkip()) this.skip();
    if (!this.#isRunning) this.#run();
  }

  skip() {
    this.#wake();
  }

  async #run() {
    this.#isRunning = true;
    while (this.#queue.length) {
      const step = this.#queue.shift();
      const { events, view } = step;
      const interim = !step.isCatchUp && interimView(this.#view, events, view);
      const scores = events.filter((event) => event.type === "points_scored").length;
      const readingMs = scores * FOR_EACH_SCORE_MS;
      if (interim) {
        this.present({ events, view: interim, isInterim: true });
        await this.#pause(INTERIM_MS + readingMs, view);
      }
      this.#view = view;
      this.present(step);
      await this.#pause(BETWEEN_MOVES_MS + (interim ? 0 : 2 * readingMs), view);
    }
    this.#isRunning = false;
  }

  #pause(ms, view) {
    const { deadline } = this.#queue.at(-1)?.view ?? view;
    const spare = deadline ? Date.parse(deadline) - serverTime() - CLOCK_RESERVE_MS : ms;
    if (this.#shouldSkip() || spare <= 0) return null;
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, Math.min(ms, spare));
    });
  }

  /** Nobody is watching, the table is far ahead, or the player's own move is in the queue. */
  #shouldSkip() {
    const isOwn = ({ events: [first], view }) =>
      first.actor === "seat" && first.data.seat === view.seat;
    return document.hidden || this.#queue.length > 8 || this.#queue.some(isOwn);
  }
}
