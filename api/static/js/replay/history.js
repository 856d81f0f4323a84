// A game as a list of steps: each deal, each move, and each round's count.

import { ruledResult, toldIn } from "../board/sentences.js";
import { loadSheet } from "../board/sheet.js";
import { interimStep } from "../games/index.js";
import { nameOf, roundName, say } from "../i18n.js";

// The move, and what came straight from it.
const LAST_MOVE_SENTENCES = 2;

export class History {
  #views = new Map();

  static async load(api, view) {
    const path = `tables/${view.id}`;
    // In this order, so that a game still in play can have no move in a round that is not listed.
    const moves = await api.all(`${path}/moves`, "moves", { names: true });
    const { rounds } = await api.get(`${path}/rounds`, { names: true });
    const { events } = await api.get(`${path}/events`, {
      after: Math.max(0, view.seq - 4),
      names: true,
    });
    return new History(api, view, [...moves, ...earlyEndStep(view, events)], rounds);
  }

  constructor(api, view, moves, rounds) {
    this.api = api;
    this.view = view;
    this.path = `tables/${view.id}`;
    this.rounds = rounds;
    const deals = rounds.map(({ round, dealer, first_seq }) => {
      const name = nameOf(view, dealer);
      const sentence = `${roundName(round)}: ${say(`${name} deals`, `reparte ${name}`)}`;
      return { round, first_seq, seq: first_seq, sentence, isDeal: true };
    });
    // The count has a step of its own, so that the sheet never hides the move before it.
    const counts = rounds
      .filter(({ over }) => over)
      .map(({ round, last_seq }) => {
        const sentence = `${roundName(round)}: ${say("the count", "el tanteo")}`;
        return { round, first_seq: last_seq, seq: last_seq, sentence, isCount: true };
      });
    this.steps = [...deals, ...moves, ...counts].sort(
      (one, other) => one.first_seq - other.first_seq,
    );
  }

  /** The step that an event belongs to. */
  indexAt(seq) {
    return Math.max(
      0,
      this.steps.findLastIndex((step) => step.first_seq <= seq),
    );
  }

  /** The points that a step brought. */
  pointsOf(index) {
    const { round, first_seq } = this.steps[index];
    const end = this.steps[index + 1]?.first_seq ?? Infinity;
    return this.rounds[round - 1].points.filter(({ seq }) => first_seq <= seq && seq < end);
  }

  /** What the board needs to draw a step. */
  async contextAt(index, seat) {
    const { round, isCount } = this.steps[index];
    if (isCount) {
      const [table, sheet] = await Promise.all([
        this.#tableAfter(this.steps[index - 1], seat),
        loadSheet(this.api, this.view, round),
      ]);
      return { ...table, sheet };
    }
    const { view, events } = await this.#tableAfter(this.steps[index], seat);
    if (!this.steps[index + 1]?.isCount) return { view, events };
    // The points and the result are left for the count, or they would crowd out the move.
    const { first_seq: end } = this.steps[index + 1];
    const isPlay = ({ type, seq }) => seq < end && type !== "points_scored";
    const recent = toldIn(view, events).filter(isPlay).slice(0, LAST_MOVE_SENTENCES);
    return { view: { ...view, ruling: null }, events, recent };
  }

  /** `{view, events}`, in which the move itself can be seen. */
  async #tableAfter({ first_seq, seq, isDeal }, seat) {
    const query = { after: first_seq - 1, limit: seq - first_seq + 1, seat, names: true };
    const [before, after, { events }] = await Promise.all([
      isDeal ? null : this.#view(first_seq - 1, seat),
      this.#view(seq, seat),
      this.api.get(`${this.path}/events`, query),
    ]);
    const step = (before && interimStep(before, events, after)) ?? { view: after, events };
    return { events: step.events, view: { ...step.view, ruling: after.ruling } };
  }

  async #view(seq, seat) {
    const key = `${seq} ${seat}`;
    if (!this.#views.has(key)) {
      this.#views.set(key, await this.api.get(`${this.path}/replay/${seq}`, { seat }));
    }
    return this.#views.get(key);
  }
}

/** A last step, if the table ended by something other than a move. */
function earlyEndStep(view, lastEvents) {
  const { status, round, seq } = view;
  const cause =
    lastEvents.find(({ type }) => type === "resigned" || type === "remedy_applied") ??
    (status === "abandoned" && lastEvents.at(-1));
  if (!cause || !round) return [];
  // A later ruling may have replaced the one that ended the game.
  const sentence = cause.type === "remedy_applied" ? ruledResult(view) : cause.sentence;
  return [{ round, first_seq: cause.seq, seq, sentence }];
}
