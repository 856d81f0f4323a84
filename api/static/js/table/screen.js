// A live table: waiting for players, playing or watching, and the end.

import { Problem, serverTime } from "../api.js";
import { h, show } from "../dom.js";
import { Board, isLogged } from "../board/board.js";
import { GAMES } from "../games/index.js";
import { checkReceipt, hasEnded, loadTable } from "../seating.js";
import { sleep } from "../sleep.js";
import { say } from "../i18n.js";
import { StepQueue } from "./step_queue.js";
import { result, lobby, seatMenu } from "./panels.js";
import { follow } from "./stream.js";

const EVENTS_IN_THE_LOG = 120;
const REMATCH_POLL_MS = 2500;
const URGENT_SECONDS = 5;

export async function tableScreen(root, { id, signal }) {
  const { api, view } = await loadTable(id, signal);
  const after = Math.max(0, view.seq - EVENTS_IN_THE_LOG);
  const { events } = await api.get(`tables/${id}/events`, { after, names: true });
  const table = new LiveTable(
    root,
    api,
    view,
    events.filter((event) => event.seq <= view.seq),
  );
  const queue = new StepQueue(view, (step) => table.present(step));
  table.board.element.addEventListener("click", () => queue.skip());
  addEventListener("keydown", ({ key }) => key === "Escape" && queue.skip(), { signal });
  try {
    if (!hasEnded(view)) await follow(api, view, (step) => queue.add(step));
  } catch (error) {
    if (error.code !== "wrong_token") throw error;
    table.reload();
  }
}

class LiveTable {
  board = new Board();
  #panel = h("div.announcement");
  #menu = h("div.row");
  #log = h("ol.log", { tabindex: 0, "aria-label": say("What has happened", "Lo que ha pasado") });
  #history;
  #step;
  // Actions that were sent and are not yet on the table, each as `{type, anyTime, seq}`.
  #pending = [];
  #isWatchingForRematch = false;

  constructor(root, api, view, events) {
    this.api = api;
    this.#history = events;
    root.className = "with-aside";
    root.append(h("div", this.#panel, this.board.element), h("aside.panel", this.#menu, this.#log));
    const latest = events.findLastIndex((event) => event.actor !== "table");
    this.present({ view, events: events.slice(Math.max(0, latest)) });
    const ticking = setInterval(() => this.#tick(), 250);
    api.signal.addEventListener("abort", () => clearInterval(ticking));
  }

  get view() {
    return this.#step.view;
  }

  present(step) {
    if (this.api.signal.aborted) return;
    const isTheEnd = this.#step && !hasEnded(this.view) && hasEnded(step.view);
    this.#step = step;
    const added = step.events.filter((event) => event.seq > (this.#history.at(-1)?.seq ?? 0));
    this.#history = [...this.#history, ...added].slice(-EVENTS_IN_THE_LOG);
    this.#draw();
    if (isTheEnd) this.#panel.querySelector("h2").focus();
    if (hasEnded(step.view) && step.view.seat !== null) this.#watchForRematch();
  }

  #draw() {
    const { view, events } = this.#step;
    const isPlayable = view.status === "playing" && view.seat !== null;
    const shown = this.#withoutPending(view);
    const act = isPlayable ? (...what) => this.#act(...what) : null;
    this.board.element.hidden = view.round === 0;
    if (view.round)
      this.board.draw({ view: shown, events, act, recent: this.#recent(), isLive: true });
    show(this.#panel, view.status === "waiting" && lobby(this), hasEnded(view) && result(this));
    show(this.#menu, seatMenu(this));
    show(this.#log, this.#history.filter(isLogged).toReversed().map(logLine));
    const turn = shown.to_act.includes(view.seat) ? `${say("Your turn", "Te toca")} · ` : "";
    document.title = `${turn}${GAMES[view.game].title} · Tapete`;
    this.#tick();
  }

  /** The latest command, after whatever has scored since the player's own last move. */
  #recent() {
    const { view, events } = this.#step;
    const own = this.#history.findLast(
      ({ actor, data }) => actor !== "table" && data.seat === view.seat,
    );
    const isUnread = ({ type, seq }) =>
      type === "points_scored" && own?.seq < seq && seq < events[0]?.seq;
    return [...this.#history.filter(isUnread), ...events];
  }

  /** An action is not offered again until its result is shown, so a double click is one move. */
  #withoutPending(view) {
    const pending = (this.#pending = this.#pending.filter(({ seq }) => seq > view.seq));
    if (!pending.length) return view;
    if (pending.some(({ anyTime }) => !anyTime)) return { ...view, legal: [], to_act: [] };
    const isOpen = (action) => pending.every(({ type }) => type !== action.type);
    return { ...view, legal: view.legal.filter(isOpen) };
  }

  async #act(action, { anyTime = false } = {}) {
    const sent = { type: action.type, anyTime, seq: Infinity };
    this.#pending.push(sent);
    this.#draw();
    let answer;
    try {
      answer = await this.send("actions", action, action, anyTime ? {} : { turn: this.view.turn });
      return answer;
    } catch (error) {
      if (error.code !== "turn_passed") throw error;
      throw new Problem({
        detail: say("The table had already moved on.", "La mesa ya había avanzado."),
      });
    } finally {
      sent.seq = answer?.seq ?? 0;
      if (!this.api.signal.aborted) this.#draw();
    }
  }

  async send(path, sent, body = {}, query = {}) {
    const answer = await this.api.post(`tables/${this.view.id}/${path}`, body, query);
    await checkReceipt(this.view.id, answer.receipt, sent);
    return answer;
  }

  /** Start the screen again, after taking or giving up a seat. */
  reload() {
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  #tick() {
    const clock = this.board.element.querySelector(".clock");
    if (!clock) return;
    const left = Math.max(0, Math.round((Date.parse(this.view.deadline) - serverTime()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("urgent", left <= URGENT_SECONDS);
  }

  /** No event marks a rematch, so the table is polled. */
  async #watchForRematch() {
    const people = this.view.seats.filter((seat) => !seat.bot).length;
    if (this.#isWatchingForRematch || people < 2) return;
    this.#isWatchingForRematch = true;
    while (!this.view.rematch) {
      await sleep(REMATCH_POLL_MS, this.api.signal);
      if (document.hidden) continue;
      this.present({ ...this.#step, view: await this.api.get(`tables/${this.view.id}`) });
    }
  }
}

function logLine({ seq, type, sentence }) {
  const classes = { scored: type === "points_scored", opening: type === "round_started" };
  return h("li", { "data-key": seq, classes }, sentence);
}
