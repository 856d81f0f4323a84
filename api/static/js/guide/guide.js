// The guide to a first game: a strip above the table that says what is happening, and what to tap.
//
// Each game has `opening(view)`, the lessons that come first, and `lessons(view)`, those that are
// true of the table now. A lesson is a name and its words. The last says what to do, or is false
// while there is nothing to do. Those before it are shown once each.

import { button, h, show } from "../dom.js";
import { say } from "../i18n.js";
import { isGuided, setGuided, stopGuiding } from "../preferences.js";
import { hasEnded } from "../seat/joining.js";
import { onPreferences } from "../storage.js";
import * as brisca from "./brisca.js";
import * as dedo_cagado from "./dedo_cagado.js";
import * as escoba from "./escoba.js";
import * as truco from "./truco.js";

const TEACHERS = { truco, brisca, escoba, dedo_cagado };

const WAIT = say(
  "The others are playing. When it is your turn, a gold line above your cards says so.",
  "Juegan los demás. Cuando te toque, lo dirá una línea dorada sobre tus cartas.",
);
const SHEET = say(
  "The round is over, and this sheet says who scored and why. Tap “Next round” for new cards.",
  "La mano ha terminado, y este tanteo dice quién suma y por qué. Pulsa «Siguiente mano» para recibir cartas nuevas.",
);
const END = say(
  "The game is over. “Replay” goes over each move. For a stronger rival, change “Bots” on the first screen.",
  "La partida ha terminado. «Repetición» repasa cada jugada. Si quieres un rival más fuerte, cambia «Bots» en el inicio.",
);

export class Guide {
  element = h("section.guide", { hidden: true, "aria-label": say("Guide", "Guía") });
  #step = null;
  #shown = null;
  #read = new Set();
  // The latest event of the player's own moves under the guide.
  #movedAt = 0;
  #hasJustFinished = false;

  constructor(signal) {
    onPreferences(() => this.#draw(), signal);
  }

  /** Call it with each step as it is shown. */
  see(step) {
    const { view, events } = step;
    const [first] = events;
    const isOwnMove = first?.actor === "seat" && first.data.seat === view.seat;
    if (this.#shown && isOwnMove && first.seq > this.#movedAt) {
      this.#movedAt = first.seq;
      this.#read.add(this.#shown);
    }
    this.#step = events.length || !this.#step ? step : { ...this.#step, view };
    if (this.#shown && view.status === "finished" && !this.#hasJustFinished) {
      this.#hasJustFinished = true;
      setGuided(view.game, false);
    }
    this.#draw();
  }

  #lessons() {
    const { view, isInterim, hasNewDeal } = this.#step;
    // Nobody is helped where the result counts.
    if (view.seat === null || view.rated || view.tournament) return [];
    if (hasEnded(view)) return this.#hasJustFinished ? [["end", END]] : [];
    if (!isGuided(view.game)) return [];
    if (hasNewDeal) return [["sheet", SHEET]];
    const { opening, lessons } = TEACHERS[view.game];
    const now = isInterim ? [] : lessons(view);
    const first = this.#movedAt ? [] : opening(view);
    return [...first, ...now, !now.at(-1) && ["wait", WAIT]].filter(Boolean);
  }

  #draw() {
    if (!this.#step) return;
    const all = this.#lessons();
    const lesson = all.find(([name]) => !this.#read.has(name)) ?? all.at(-1);
    const [name, words] = lesson ?? [];
    this.#shown = name;
    this.element.hidden = !lesson;
    if (!lesson) return this.#startOver();
    const next = () => {
      this.#read.add(name);
      this.#draw();
      if (!this.element.querySelector(".main")) this.#focusTable();
    };
    const close = () => {
      this.#hasJustFinished = false;
      if (name === "end") this.#draw();
      else stopGuiding();
      this.#focusTable();
    };
    show(
      this.element,
      h("p", { "aria-live": "polite", "data-lesson": name }, words),
      lesson !== all.at(-1) && button(say("Next", "Sigue"), next, "button.main"),
      button(name === "end" ? say("Close", "Cerrar") : say("Skip guide", "Saltar guía"), close),
    );
  }

  #startOver() {
    this.#read.clear();
    this.#movedAt = 0;
  }

  #focusTable() {
    this.element.parentElement.querySelector(".felt").focus();
  }
}
