// Showing commands one at a time, each for long enough to be followed.

import { serverTime } from "../api.js";
import { lingering } from "../games/index.js";

const BETWEEN_MOVES_MS = 300;
const LINGER_MS = 1100;
const FOR_EACH_SCORE_MS = 1100;
// The page must not spend a player's clock on a trick that is over.
const CLOCK_TO_SPARE_MS = 6000;

export class Pacer {
  #view;
  #queue = [];
  #isRunning = false;
  #wake = () => {};

  /** `present` is given each step, and before it perhaps a `{events, view, isPassing}`. */
  constructor(view, present) {
    this.#view = view;
    this.present = present;
  }

  add(step) {
    this.#queue.push(step);
    if (this.#mustHurry()) this.skip();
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
      const passing = !step.isLeap && lingering(this.#view, events, view);
      const scores = events.filter((event) => event.type === "points_scored").length;
      const reading = scores * FOR_EACH_SCORE_MS;
      if (passing) {
        this.present({ events, view: passing, isPassing: true });
        await this.#pause(LINGER_MS + reading, view);
      }
      this.#view = view;
      this.present(step);
      await this.#pause(BETWEEN_MOVES_MS + (passing ? 0 : 2 * reading), view);
    }
    this.#isRunning = false;
  }

  #pause(ms, view) {
    const { deadline } = this.#queue.at(-1)?.view ?? view;
    const spare = deadline ? Date.parse(deadline) - serverTime() - CLOCK_TO_SPARE_MS : ms;
    if (this.#mustHurry() || spare <= 0) return null;
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, Math.min(ms, spare));
    });
  }

  /** Nobody is watching, the table is far ahead, or the player's own move is waiting its turn. */
  #mustHurry() {
    const isOwn = ({ events: [first], view }) =>
      first.actor === "seat" && first.data.seat === view.seat;
    return document.hidden || this.#queue.length > 8 || this.#queue.some(isOwn);
  }
}
