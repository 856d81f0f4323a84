// Showing commands one at a time, each for long enough to be followed.

import { serverTime } from "../api.js";
import { interimStep } from "../games/index.js";

const BETWEEN_MOVES_MS = 300;
const INTERIM_MS = 1100;
const FOR_EACH_SCORE_MS = 2000;
// How long a score sheet is shown among people. Alone with bots, it stays until dismissed.
const SHEET_MS = 8000;
// Pauses leave a player half of the turn's clock, and at least this much.
const CLOCK_RESERVE_MS = 6000;
const MAX_STEPS_BEHIND = 8;

const endsARound = ({ events }) => events.some(({ type }) => type === "round_ended");

export function isAloneWithBots({ seat, seats, away }) {
  const isBot = (each) => each.bot && !away.includes(each.seat);
  return seat !== null && seats.every((each) => each.seat === seat || isBot(each));
}

// Bots can end a round before the player has had a turn in it, but not go on far alone.
const gameWaitsForViewer = (view) => isAloneWithBots(view) && !view.away.includes(view.seat);

export class StepQueue {
  #view;
  #queue = [];
  #isRunning = false;
  #isOnSheet = false;
  #pauseEnds = 0;
  #wake = () => {};

  /** `present` is given each step, and before it perhaps a `{events, view, isInterim}`. */
  constructor(view, present) {
    this.#view = view;
    this.present = present;
  }

  add(step) {
    this.#queue.push(step);
    this.#wake();
    if (!this.#isRunning) this.#run();
  }

  /** Ends any pause, but for that on a score sheet, which a stray tap must not close. */
  hurry() {
    if (!this.#isOnSheet) this.skip();
  }

  skip() {
    this.#pauseEnds = 0;
    this.#wake();
  }

  async #run() {
    this.#isRunning = true;
    while (this.#queue.length) {
      const step = this.#queue.shift();
      const { events, view } = step;
      const interim = events.length && !step.isCatchUp && interimStep(this.#view, events, view);
      const hasNewDeal = view.round > this.#view.round;
      this.#view = view;
      if (interim) {
        this.#isOnSheet = hasNewDeal;
        await this.present({ ...interim, isInterim: true, hasNewDeal });
        const forSheet = isAloneWithBots(view) ? Infinity : SHEET_MS;
        await this.#pause(hasNewDeal ? forSheet : INTERIM_MS);
        this.#isOnSheet = false;
      }
      const later = interim && hasNewDeal ? events.slice(interim.events.length) : events;
      await this.present({ ...step, events: later });
      const scores = later.filter(({ type }) => type === "points_scored").length;
      await this.#pause(BETWEEN_MOVES_MS + scores * FOR_EACH_SCORE_MS);
    }
    this.#isRunning = false;
  }

  async #pause(ms) {
    this.#pauseEnds = serverTime() + ms;
    for (let left; !this.#shouldSkip() && (left = this.#timeLeft()) > 0;) {
      await new Promise((resolve) => {
        this.#wake = resolve;
        if (left < Infinity) setTimeout(resolve, left);
      });
    }
  }

  #timeLeft() {
    const { deadline, turn_seconds } = this.#queue.at(-1)?.view ?? this.#view;
    const reserve = Math.max(CLOCK_RESERVE_MS, turn_seconds * 500);
    const latest = deadline ? Date.parse(deadline) - reserve : Infinity;
    return Math.min(this.#pauseEnds, latest) - serverTime();
  }

  /** The player's own move is in the queue, the table is far ahead, or nobody is watching. */
  #shouldSkip() {
    const isOwn = ({ events: [first], view }) =>
      first?.actor === "seat" && first.data.seat === view.seat;
    if (this.#queue.some(isOwn)) return true;
    if (this.#isOnSheet) {
      return this.#queue.some(endsARound) && !gameWaitsForViewer(this.#queue.at(-1).view);
    }
    return document.hidden || this.#queue.length > MAX_STEPS_BEHIND;
  }
}
