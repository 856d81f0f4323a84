// A game played again, step by step. The address always names the step in view.

import { Problem, withQuery } from "../api.js";
import { download, field, h, select, show } from "../dom.js";
import { Board } from "../board/board.js";
import { GAMES } from "../games/index.js";
import { hasEnded, loadTable } from "../seating.js";
import { sleep } from "../sleep.js";
import { nameOf, roundName, say } from "../i18n.js";
import { scoreChart } from "./chart.js";
import { History } from "./history.js";

const STEP_MS = 1000;

export async function replayScreen(root, { id, query, signal }) {
  const { api, view } = await loadTable(id, signal);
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
}

/** Others' cards can be seen only once the table has ended. */
function perspectives(view) {
  const seats = view.seats.map(({ seat }) => [`${seat}`, nameOf(view, seat)]);
  if (hasEnded(view)) return [["all", say("All cards up", "Cartas boca arriba")], ...seats];
  return [seats[view.seat] ?? ["", say("A spectator", "Un espectador")]];
}

class Replay {
  #board = new Board();
  #controls = h("div.panel.transport");
  #sidebar = h("aside.panel");
  #index = 0;
  #playing = null;
  #loading = null;

  constructor(root, api, view, history, seat) {
    Object.assign(this, { api, view, history });
    const allowed = perspectives(view).map(([value]) => value);
    this.seat = allowed.includes(seat) ? seat : allowed[0];
    this.chart = scoreChart(view, history, (index) => this.jump(index));
    root.className = "with-aside replay";
    root.append(h("div", this.#controls, this.#board.element), this.#sidebar);
  }

  get #last() {
    return this.history.steps.length - 1;
  }

  get #step() {
    return this.history.steps[this.#index];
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
    this.#board.draw(ctx);
    window.history.replaceState(null, "", this.#link(this.#step));
  }

  jump(index) {
    this.#playing = null;
    return this.seek(index);
  }

  onKeyDown({ key, target, altKey, metaKey }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && !altKey && !metaKey && !target.matches("input, select"))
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
    return withQuery(`#/replay/${this.view.id}`, { at: step.first_seq, seat: this.seat });
  }

  #drawControls() {
    show(this.#controls, this.#buttons(), this.#scrubber(), this.#choices());
    show(this.#sidebar, this.chart(this.#index), this.#moves(), this.#links());
    // Once a user has changed a control, its attributes no longer set its value.
    this.#controls.querySelector("[type=range]").value = this.#index;
    this.#controls.querySelector("[name=round]").value = this.#step.round;
    const current = this.#sidebar.querySelector("[aria-current]");
    const list = current.closest("ol");
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }

  #buttons() {
    const button = (sign, label, index) =>
      h("button", { "aria-label": label, title: label, onclick: () => this.jump(index) }, sign);
    const toggle = () => (this.#playing ? this.jump(this.#index) : this.#play());
    return h(
      "div.row",
      button("«", say("First move", "Primera jugada"), 0),
      button("‹", say("Previous move", "Jugada anterior"), this.#index - 1),
      h(
        "button.main",
        { onclick: toggle },
        this.#playing ? say("Pause", "Pausa") : say("Play", "Reproducir"),
      ),
      button("›", say("Next move", "Jugada siguiente"), this.#index + 1),
      button("»", say("Last move", "Última jugada"), this.#last),
    );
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
    return h(
      "div.choices",
      field(say("Jump to", "Ir a"), select({ name: "round", onchange: toRound }, names)),
      field(
        say("Seen by", "Vista de"),
        select({ name: "seat", onchange: toSeat }, perspectives(this.view), this.seat),
      ),
    );
  }

  #moves() {
    const line = (step, index) => {
      const onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        this.jump(index);
      };
      const current = index === this.#index ? "step" : null;
      return h(
        "li",
        { "data-key": step.first_seq, classes: { opening: step.isDeal } },
        h("a", { href: this.#link(step), onclick, "aria-current": current }, step.sentence),
        this.history.pointsOf(index).map(({ sentence }) => h("p.scored", sentence)),
      );
    };
    const lines = this.history.steps.map(
      (step, index) => step.round === this.#step.round && line(step, index),
    );
    return h(
      "ol.log",
      { "aria-label": say("The round's moves", "Las jugadas de la ronda") },
      lines,
    );
  }

  #links() {
    const { id, seat } = this.view;
    const save = async () =>
      download(`tapete-${id}.json`, await this.api.text("GET", `tables/${id}/record`));
    const audit =
      seat === null ? say("Audit", "Auditar") : say("Audit or dispute", "Auditar o reclamar");
    return h(
      "div.row",
      hasEnded(this.view) &&
        h("button.quiet", { onclick: save }, say("Download the record", "Descargar el acta")),
      h("a", { href: `#/audit/${id}?round=${this.#step.round}` }, audit),
      h("a", { href: `#/table/${id}` }, say("To the table", "A la mesa")),
    );
  }
}
