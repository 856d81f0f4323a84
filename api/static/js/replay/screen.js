// A game played again, step by step. The address always names the step in view.

import { Problem } from "../api.js";
import { outcomeOf, ruledResult, withShortNames } from "../board/sentences.js";
import { openSheets } from "../board/sheet.js";
import { Stage } from "../board/stage.js";
import { openDisputeForm } from "../disputes/form.js";
import { DisputeWatch } from "../disputes/watch.js";
import { button, download, h, reloadScreen, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { nameOf, roundName, say } from "../i18n.js";
import { copyButton, linkTo } from "../links.js";
import { keepDisputesReceipt } from "../seat/disputes_receipt.js";
import { hasEnded, loadTable } from "../seat/joining.js";
import { sleep } from "../sleep.js";
import { tournamentLink } from "../table/match.js";
import { scoreChart } from "./chart.js";
import { History } from "./history.js";
import { MARKS, Review } from "./review.js";

const STEP_MS = 1000;

export async function replayScreen(root, { id, query, signal }) {
  const { api, view } = await loadTable(id, signal);
  keepDisputesReceipt(api, view);
  const history = await History.load(api, view);
  if (!history.steps.length) {
    throw new Problem({
      detail: say("No cards have been dealt here.", "Aquí no se han repartido cartas."),
    });
  }
  document.title = `${say("Replay", "Repetición")} · ${GAMES[view.game].title} · Tapete`;
  const replay = new Replay(root, api, view, history, query.get("seat"));
  addEventListener("keydown", (event) => replay.onKeyDown(event), { signal });
  await replay.seek(history.indexAt(Number(query.get("at"))));
  new DisputeWatch(api, id, async (news) => {
    keepDisputesReceipt(api, view);
    if (!news.some(({ kind }) => kind === "ruling")) return;
    const { ruling } = await api.get(`tables/${id}`);
    if (ruling?.dispute !== view.ruling?.dispute) reloadScreen();
  }).keepPolling();
  if (replay.isReviewable) await replay.review.load();
}

/** Others' cards can be seen only once the table has ended. */
function perspectives(view) {
  const seats = view.seats.map(({ seat }) => [`${seat}`, nameOf(view, seat)]);
  if (hasEnded(view)) return [["all", say("All cards up", "Todo a la vista")], ...seats];
  return [seats[view.seat] ?? ["", say("A spectator", "Un espectador")]];
}

class Replay {
  #stage = new Stage();
  #controls = h("div.transport");
  #ctx = null;
  #index = 0;
  #playing = null;
  #loading = null;

  constructor(root, api, view, history, seat) {
    Object.assign(this, { api, view, history });
    const allowed = perspectives(view).map(([value]) => value);
    this.seat = allowed.includes(seat) ? seat : allowed[0];
    this.review = new Review(api, view, () => this.#draw());
    this.chart = scoreChart(view, history, this.review, (index) => this.jump(index));
    this.#stage.board.element.after(this.#controls);
    root.append(this.#stage.element);
    // A list that is hidden, as it is at first on a phone, cannot be scrolled until it is shown.
    new ResizeObserver(() => this.#scrollToStep()).observe(this.#stage.aside);
  }

  get isReviewable() {
    return hasEnded(this.view) && this.history.steps.some(({ actor }) => actor === "seat");
  }

  get #last() {
    return this.history.steps.length - 1;
  }

  get #step() {
    return this.history.steps[this.#index];
  }

  /** Who won, for anybody to read, or false while the game goes on. */
  get #outcome() {
    return hasEnded(this.view) && outcomeOf({ ...this.view, seat: null });
  }

  async seek(wanted) {
    const index = (this.#index = Math.max(0, Math.min(this.#last, wanted)));
    const { seat } = this;
    this.#drawControls();
    // One step is fetched at a time, so that dragging the slider skips those in between.
    await Promise.allSettled([this.#loading]);
    const isWanted = () => index === this.#index && seat === this.seat;
    if (!isWanted()) return;
    const ctx = await (this.#loading = this.history.contextAt(index, seat));
    if (!isWanted()) return;
    this.#ctx = { ...ctx, step: this.#step };
    this.#draw();
    window.history.replaceState(null, "", this.#link(this.#step));
  }

  jump(index) {
    this.#playing = null;
    return this.seek(index);
  }

  /** The left and right arrows step from anywhere, also from a list that has the focus. */
  onKeyDown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.metaKey || event.target.closest("dialog")) return;
    event.preventDefault();
    this.jump(this.#index + step);
  }

  async #play() {
    const playing = (this.#playing = Symbol());
    let next = this.#index < this.#last ? this.#index + 1 : 0;
    while (this.#playing === playing) {
      if (next === this.#last) this.#playing = null;
      await this.seek(next++);
      await sleep(STEP_MS, this.api.signal);
    }
  }

  #link(step) {
    return linkTo("replay", this.view.id, { at: step.first_seq, seat: this.seat });
  }

  #draw() {
    this.#drawControls();
    if (!this.#ctx) return;
    const outcome = this.#ctx.step === this.history.steps.at(-1) && this.#outcome;
    this.#stage.board.draw({
      ...this.#ctx,
      remark: this.review.of(this.#ctx.step)?.sentence,
      status: outcome && h("h2.ending", withShortNames(this.view, outcome)),
    });
  }

  #drawControls() {
    const { api, view, review } = this;
    const { round } = this.#step;
    const { aside } = this.#stage;
    this.#stage.drawBar(
      { ...view, round },
      { openSheets: () => openSheets(api, view, round), menu: () => this.#menu() },
    );
    show(
      this.#controls,
      review.status === "ready" && h("p.summary", review.summary),
      this.#buttons(),
      h("div.choices", this.#scrubber(), this.#choices()),
    );
    show(
      aside,
      view.ruling && h("p.scored.ruling", ruledResult(view)),
      this.chart(this.#index),
      this.#moves(),
    );
    // Once a user has changed a control, its attributes no longer set its value.
    this.#controls.querySelector("[type=range]").value = this.#index;
    this.#controls.querySelector("[name=round]").value = round;
    this.#scrollToStep();
  }

  /** Not with `scrollIntoView`, which would scroll the page too. */
  #scrollToStep() {
    const line = this.#stage.aside.querySelector("li:has([aria-current])");
    if (!line) return;
    const list = line.parentElement;
    list.scrollTop = line.offsetTop - Math.max(0, list.clientHeight - line.offsetHeight) / 2;
  }

  #buttons() {
    const sign = (mark, label, onclick, selector = "button", attributes = {}) =>
      h(selector, { "aria-label": label, title: label, onclick, ...attributes }, mark);
    const stepper = (...parts) => sign(...parts, "button", { "data-repeats": true });
    const to = (index) => () => this.jump(index);
    return h(
      "div.buttons",
      sign("«", say("First move", "Primera jugada"), to(0)),
      stepper("‹", say("Previous move", "Jugada anterior"), to(this.#index - 1)),
      this.#playing
        ? sign("❚❚", say("Pause", "Pausa"), to(this.#index), "button.main")
        : sign("▶", say("Play", "Reproducir"), () => this.#play(), "button.main"),
      stepper("›", say("Next move", "Jugada siguiente"), to(this.#index + 1)),
      sign("»", say("Last move", "Última jugada"), to(this.#last)),
      copyButton(say("Copy link", "Copiar enlace"), this.#link(this.#step)),
      this.isReviewable && this.#reviewButton(),
    );
  }

  /** The button that asks for the review, and then jumps from each marked move to the next. */
  #reviewButton() {
    const { review, history } = this;
    const marked = [...history.steps.keys()].filter(
      (at) => review.of(history.steps[at])?.verdict in MARKS,
    );
    const next = () => this.jump(marked.find((at) => at > this.#index) ?? marked[0]);
    const [label, onclick] = !review.status
      ? [say("Review", "Analizar"), () => review.ask()]
      : review.status === "pending"
        ? [say("Wait…", "Espera…"), null]
        : marked.length
          ? [say("Next slip", "Ir al fallo"), next]
          : [say("No slips", "Sin fallos"), null];
    return h("button.review", { onclick, "aria-disabled": !onclick }, label);
  }

  #scrubber() {
    return h("input", {
      type: "range",
      max: this.#last,
      "aria-label": say("Move", "Jugada"),
      "aria-valuetext": this.#step.sentence,
      oninput: ({ target }) => this.jump(target.valueAsNumber),
    });
  }

  #choices() {
    const { rounds } = this.history;
    const toRound = ({ target }) =>
      this.jump(this.history.indexAt(rounds[target.value - 1].first_seq));
    const toSeat = ({ target }) => {
      this.seat = target.value;
      return this.seek(this.#index);
    };
    const names = rounds.map(({ round }) => [round, roundName(round)]);
    return [
      select(
        {
          name: "round",
          "data-key": "round",
          "aria-label": say("Jump to", "Ir a"),
          onchange: toRound,
        },
        names,
      ),
      select(
        {
          name: "seat",
          "data-key": "seat",
          "aria-label": say("Seen by", "Vista de"),
          onchange: toSeat,
        },
        perspectives(this.view),
        this.seat,
      ),
    ];
  }

  #moves() {
    const line = (step, index) => {
      const onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        this.jump(index);
      };
      const current = index === this.#index ? "step" : null;
      const { verdict, sentence } = this.review.of(step) ?? {};
      return h(
        "li",
        { "data-key": step.first_seq, classes: { opening: step.isDeal || step.isCount } },
        h("a", { href: this.#link(step), onclick, "aria-current": current }, step.sentence),
        verdict in MARKS && h(`p.${verdict}`, h("b", MARKS[verdict]), ` ${sentence}`),
        this.history.pointsOf(index).map(({ sentence }) => h("p.scored", sentence)),
        index === this.#last && this.#outcome && h("p.scored.result", this.#outcome),
      );
    };
    const lines = this.history.steps.map(
      (step, index) => step.round === this.#step.round && line(step, index),
    );
    return h("ol.log", { "aria-label": say("The round's moves", "Las jugadas de la mano") }, lines);
  }

  #menu() {
    const { api, view } = this;
    const { id } = view;
    const save = async () =>
      download(`tapete-${id}.json`, await api.text("GET", `tables/${id}/record`));
    const toDisputes = () => (location.hash = `#/audit/${id}`);
    const dispute = () => openDisputeForm(api, view, this.#step.round, toDisputes);
    return [
      view.tournament && tournamentLink(view.tournament),
      h("a.button", { href: `#/table/${id}` }, say("To the table", "A la mesa")),
      view.seat !== null && button(say("Dispute", "Reclamar"), dispute),
      h(
        "a.button",
        { href: `#/audit/${id}` },
        say("Audit and disputes", "Auditoría y reclamaciones"),
      ),
      hasEnded(view) && button(say("Download the record", "Descargar el acta"), save),
    ];
  }
}
