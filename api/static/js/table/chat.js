// A seat's chat: its panel, the button that opens it on a phone, and a glimpse of what is unread.

import { button, form, h, show, svg } from "../dom.js";
import { say } from "../i18n.js";
import { hasEnded } from "../seat/joining.js";
import { saveChat, savedChat } from "../storage.js";
import { CHAT_TITLE, messageLine, messageList, readChat } from "./chat_messages.js";

const LONGEST_TEXT = 280;
const PEEK_MS = 5000;
// A phrase that is tapped again so soon was tapped twice by accident.
const DOUBLE_TAP_MS = 1000;

const THANKS = say("Thanks!", "¡Gracias!");
const WAIT = say("Hold on", "Espera");
const LUCK = say("Good luck!", "¡Suerte!");
const PHRASES = {
  before: [say("Hello!", "¡Hola!"), LUCK, WAIT, THANKS],
  during: [LUCK, say("Nice!", "¡Bien!"), WAIT, THANKS],
  after: [say("Good game!", "¡Buena partida!"), say("Again?", "¿Otra?"), THANKS],
};

export class Chat {
  element = h("section.chat.panel", { hidden: true });
  toggle = h("button.chat-toggle", { type: "button", hidden: true, onclick: () => this.#open() });
  #peek = h("div.chat-peek", { role: "status" });
  #view = null;
  #messages = new Map();
  // Every message up to this id has come. An answer to one's own may be ahead of it.
  #heard = 0;
  #read = 0;
  #isMuted = Boolean(savedChat().muted);
  #isInView = false;
  #peekTimer = null;
  #tapped = { at: -Infinity };

  constructor(api) {
    this.api = api;
    const watcher = new IntersectionObserver(
      (changes) => {
        this.#isInView = changes.at(-1).isIntersecting;
        this.#draw({ toEnd: true });
      },
      { threshold: 0.6 },
    );
    watcher.observe(this.element);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#open(false));
    document.body.append(this.#peek);
    api.signal.addEventListener("abort", () => {
      watcher.disconnect();
      this.#peek.remove();
    });
  }

  /** Takes the view that is on the screen. */
  see(view) {
    const before = this.#view;
    this.#view = view;
    if (!before && savedChat().table === view.id) this.#read = savedChat().read;
    if (before && peopleAt(before) !== peopleAt(view)) this.#readAgain();
    this.#draw();
  }

  hear(messages) {
    const news = messages.filter((each) => !this.#messages.has(each.id));
    for (const each of messages) this.#messages.set(each.id, each);
    this.#heard = Math.max(this.#heard, messages.at(-1)?.id ?? 0);
    this.#draw();
    this.#glimpse(this.#unread.findLast((each) => news.includes(each)));
  }

  async poll() {
    if (this.#isSeated) this.hear(await readChat(this.api, this.#view.id, this.#heard));
  }

  /** A message names its author's seat as it is now. Losing one's own is the screen's to tell. */
  async #readAgain() {
    if (!this.#isSeated || !this.#messages.size) return;
    const [view, known] = [this.#view, [...this.#messages.keys()]];
    const messages = await readChat(this.api, view.id).catch(() => null);
    if (!messages || peopleAt(view) !== peopleAt(this.#view)) return;
    for (const id of known) this.#messages.delete(id);
    for (const each of messages) this.#messages.set(each.id, each);
    this.#draw();
  }

  get #isSeated() {
    return (this.#view?.seat ?? null) !== null;
  }

  get #shown() {
    const all = this.#isMuted ? [] : [...this.#messages.values()];
    return all.sort((one, other) => one.id - other.id);
  }

  get #unread() {
    const isOthers = ({ seat, left }) => left || seat !== this.#view?.seat;
    return this.#shown.filter((each) => each.id > this.#read && isOthers(each));
  }

  #open(isOpen = !this.element.classList.contains("open")) {
    const hadFocus = this.element.contains(document.activeElement);
    this.element.classList.toggle("open", isOpen);
    this.#draw({ toEnd: true });
    // The list and not the field, which would bring up a phone's keyboard.
    if (isOpen) this.element.querySelector(".messages").focus();
    else if (hadFocus) this.toggle.focus();
  }

  #mute() {
    this.#isMuted = !this.#isMuted;
    saveChat({ muted: this.#isMuted });
    this.#draw({ toEnd: true });
  }

  async #send(text) {
    const message = await this.api.post(`tables/${this.#view.id}/chat`, { text });
    this.#messages.set(message.id, message);
    this.#draw({ toEnd: true });
  }

  async #sendTyped({ text }, { elements }) {
    if (!text.trim()) return;
    await this.#send(text);
    // Whatever was typed while it was on its way stays.
    const { value } = elements.text;
    if (value.startsWith(text)) elements.text.value = value.slice(text.length);
  }

  async #sendPhrase({ phrase }) {
    const [last, at] = [this.#tapped, performance.now()];
    this.#tapped = { phrase, at };
    if (last.phrase !== phrase || at - last.at > DOUBLE_TAP_MS) await this.#send(phrase);
  }

  #glimpse(message) {
    if (!message) return;
    show(this.#peek, messageLine(this.#view, message));
    clearTimeout(this.#peekTimer);
    this.#peekTimer = setTimeout(() => show(this.#peek), PEEK_MS);
  }

  #draw({ toEnd = false } = {}) {
    const view = this.#view;
    const hasUse = this.#isSeated && (this.#messages.size > 0 || hasCompany(view));
    this.element.hidden = this.toggle.hidden = !hasUse;
    if (!hasUse) return;
    if (this.#isInView && this.#unread.length) {
      this.#read = this.#shown.at(-1).id;
      saveChat({ table: view.id, read: this.#read });
      show(this.#peek);
    }
    const old = this.element.querySelector(".messages");
    const wasAtEnd = !old || old.scrollHeight - old.scrollTop - old.clientHeight < 20;
    show(this.element, this.#panel());
    const list = this.element.querySelector(".messages");
    if (toEnd || wasAtEnd) list.scrollTop = list.scrollHeight;
    this.#drawToggle();
  }

  #panel() {
    const view = this.#view;
    const none = this.#isMuted
      ? say("The chat is muted.", "El chat está silenciado.")
      : say("Everybody seated here reads the chat.", "El chat lo leen todos los de la mesa.");
    const lines = this.#shown.map((each) => messageLine(view, each));
    const phrases = PHRASES[hasEnded(view) ? "after" : view.round ? "during" : "before"];
    const label = say("Your message", "Tu mensaje");
    return [
      h(
        "div.row",
        h("h2", CHAT_TITLE),
        h(
          "button.mute",
          { type: "button", onclick: () => this.#mute() },
          this.#isMuted ? say("Unmute", "Activar") : say("Mute", "Silenciar"),
        ),
        button(say("Close", "Cerrar"), () => this.#open(false), "button.close"),
      ),
      messageList(lines.length ? lines : h("p", h("small", none))),
      !this.#isMuted && [
        form(
          "form.phrases",
          (values) => this.#sendPhrase(values),
          phrases.map((value) => h("button", { name: "phrase", value, "data-key": value }, value)),
        ),
        form(
          "form.typed",
          (...sent) => this.#sendTyped(...sent),
          h("input", {
            name: "text",
            maxlength: LONGEST_TEXT,
            autocomplete: "off",
            enterkeyhint: "send",
            placeholder: label,
            "aria-label": label,
          }),
          h("button", say("Send", "Enviar")),
        ),
      ],
    ];
  }

  #drawToggle() {
    const { length } = this.#unread;
    const unread = length && say(`${length} unread`, `${length} sin leer`);
    this.toggle.ariaLabel = [CHAT_TITLE, unread].filter(Boolean).join(", ");
    this.toggle.ariaExpanded = this.element.classList.contains("open");
    const strike = this.#isMuted ? "M1 19L19 1" : "";
    show(
      this.toggle,
      svg("svg", { viewBox: "0 0 20 20" }, svg("path", { d: `M2 3h16v11H9l-4 4v-4H2z${strike}` })),
      length > 0 && h("span.unread", length > 9 ? "9+" : length),
    );
  }
}

const peopleAt = ({ seats }) => JSON.stringify(seats.map(({ name, bot }) => [name, bot]));

/** Whether another person sits here, or yet may. */
function hasCompany(view) {
  const isPerson = ({ seat, bot }) => !bot || view.away.includes(seat);
  return view.seats.some((each) => each.seat !== view.seat && isPerson(each));
}
