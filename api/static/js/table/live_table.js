// A table once cards are dealt: what is drawn at each step, and the moves made from it.

import { Problem, serverTime } from "../api.js";
import { waitingFor } from "../board/board.js";
import { outcomeOf, withNote } from "../board/sentences.js";
import { loadSheet, openSheets } from "../board/sheet.js";
import { Stage } from "../board/stage.js";
import { button, h } from "../dom.js";
import { say } from "../i18n.js";
import { hasEnded } from "../seat/joining.js";
import { Chat } from "./chat.js";
import { Log } from "./log.js";
import { endButtons, menu } from "./menu.js";
import { isAloneWithBots } from "./step_queue.js";

const URGENT_SECONDS = 10;

export class LiveTable {
  #stage = new Stage();
  element = this.#stage.element;
  log = new Log();
  #step = null;
  #sheet = null;
  #hint = null;
  #news = null;
  #ruled = new Set();
  // Actions that were sent and are not yet on the table, each as `{type, anyTime, seq}`.
  #pending = [];

  constructor(api, commands, queue, match) {
    Object.assign(this, { api, commands, queue, match });
    const { signal } = api;
    this.chat = new Chat(api);
    this.#stage.aside.append(this.log.element);
    this.#stage.board.element.addEventListener("click", () => queue.hurry());
    const isSkip = ({ key }) => key === "Escape" && !document.querySelector("dialog").open;
    addEventListener("keydown", (event) => isSkip(event) && queue.skip(), { signal });
    const ticking = setInterval(() => this.#tick(), 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  get #view() {
    return this.#step.view;
  }

  async present(step) {
    const { view, events } = step;
    const isTheEnd = this.#step && !hasEnded(this.#view) && hasEnded(view);
    this.log.add(view, events);
    if (!this.element.contains(this.chat.element)) this.element.append(this.chat.element);
    const round = this.log.finishedRound;
    if (round !== this.#sheet?.round)
      this.#sheet = round && (await loadSheet(this.api, view, round));
    this.#step = events.length || !this.#step ? step : { ...this.#step, view };
    this.#draw();
    if (isTheEnd) this.element.querySelector(".ending").focus();
  }

  /** Logs news of the disputes, and shows the latest until the player's next move. */
  tell(news, isPast) {
    this.log.addNews(news);
    if (isPast) return;
    for (const each of news) {
      // A finding can come after its ruling, which matters more.
      if (each.kind === "ruling") this.#ruled.add(each.dispute);
      else if (this.#ruled.has(each.dispute)) continue;
      this.#news = each;
    }
    this.redraw();
  }

  redraw() {
    if (this.#step) this.#draw();
  }

  #draw() {
    if (this.api.signal.aborted) return;
    const { api, commands } = this;
    const { view, events, isInterim } = this.#step;
    const isPlayable = view.status === "playing" && view.seat !== null;
    const shown = this.#withoutPending(view.awaited ? { ...view, to_act: [view.seat] } : view);
    const hint = this.#hint?.turn === view.turn && !isInterim ? this.#hint : null;
    const isCompetitive = view.rated || view.tournament;
    const mayAsk = !isCompetitive && isAloneWithBots(view) && shown.legal.length > 0;
    this.#stage.drawBar(view, {
      openSheets: () => openSheets(api, view, this.#sheet?.round ?? Math.max(1, view.round - 1)),
      menu: () => menu(api, commands.latest, commands),
      chat: this.chat.toggle,
    });
    this.#stage.board.draw({
      view: shown,
      events,
      act: isPlayable ? (...what) => this.#act(...what) : null,
      recent: this.log.recent(view.seat, events),
      remark: hint ? `${hint.sentence}. ${hint.reason}` : this.#remark(),
      hinted: hint && keysOf(hint.action, view),
      status: this.#status(),
      clock: view.deadline,
      tools: mayAsk && button(say("Hint", "Pista"), () => this.#askForHint()),
      sheet: this.#sheet,
      footer: this.#footer(),
    });
    this.#tick();
  }

  /** The board itself tells of the ruling that gave the result. */
  #remark() {
    const view = this.#view;
    if (view.away.includes(view.seat) && !hasEnded(view)) {
      return say(
        "You were away, so a bot is playing for you.",
        "Estabas ausente, así que un bot juega por ti.",
      );
    }
    const news = this.#news;
    const isUntold = news && news.dispute !== view.ruling?.dispute;
    return isUntold && withNote(news.sentence, news.note);
  }

  #status() {
    const view = this.#view;
    if (hasEnded(view)) return h("h2.ending", { tabindex: -1 }, outcomeOf(view));
    if (view.seat === null) {
      return [say("You are watching", "Estás mirando"), waitingFor(view)]
        .filter(Boolean)
        .join(" · ");
    }
    const label = say("Take my seat back", "Recuperar mi asiento");
    return (
      view.away.includes(view.seat) && button(label, () => this.commands.resume(), "button.main")
    );
  }

  #footer() {
    if (hasEnded(this.#view)) return endButtons(this.api, this.#view, this.match);
    const label = say("Next round", "Siguiente mano");
    return this.#step.hasNewDeal && button(label, () => this.queue.skip(), "button.main.proceed");
  }

  async #askForHint() {
    this.#hint = await this.api.get(`tables/${this.#view.id}/hint`);
    this.#draw();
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
    this.#hint = this.#news = null;
    this.#draw();
    let answer;
    try {
      answer = await this.commands.act(action, this.#view, anyTime);
      return answer;
    } catch (error) {
      if (error.code !== "turn_passed" && error.code !== "table_moved") throw error;
      throw new Problem({
        detail: say("The table had already moved on.", "La mesa ya había avanzado."),
      });
    } finally {
      sent.seq = answer?.seq ?? 0;
      this.#draw();
    }
  }

  #tick() {
    const clock = this.element.querySelector(".clock");
    if (!clock) return;
    const { deadline, paused_until } = this.#view;
    const left = Math.max(0, Math.round((Date.parse(deadline) - serverTime()) / 1000));
    clock.textContent =
      Date.parse(paused_until) > serverTime()
        ? say("clock stopped", "reloj parado")
        : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("urgent", left <= URGENT_SECONDS);
  }
}

/** The cards and the button with which an action is made. */
function keysOf({ type, call, card, take = [], cards = [], position }, { state }) {
  // A tap on the card to be exchanged would play it.
  if (type === "exchange") return [type];
  return [call ?? type, card, ...take, ...cards, `offered-${state.source}-${position}`];
}
