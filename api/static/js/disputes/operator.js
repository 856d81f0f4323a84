// For the operator and clubs' arbiters: open disputes, each round's cards, the chat, the ruling.

import { Api, ignoring, serverTime, withQuery } from "../api.js";
import { waitingFor } from "../board/board.js";
import { outcomeOf, ruledResult } from "../board/sentences.js";
import { optionList } from "../catalogue.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, field, form, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { keepFresh } from "../home/table_list.js";
import { RULES, duration, formatDate, nameOf, roundName, say, sideName } from "../i18n.js";
import { hasEnded } from "../seat/joining.js";
import { savedPlayer } from "../storage.js";
import { CHAT_TITLE, messageLine, messageList, readChat } from "../table/chat_messages.js";
import { disputeArticle, remedyInWords } from "./list.js";
import { roundLook } from "./look.js";

const TITLE = say("Open disputes", "Reclamaciones pendientes");

const NOT_AN_ARBITER = ["not_the_operator", "no_operator", "not_an_arbiter", "not_a_player"];

const FOR_AN_ARBITER = say(
  "You are the arbiter of your clubs' tables, except where you play: there another arbiter rules.",
  "Arbitras las mesas de tus clubes, salvo donde juegas: allí resuelve otro árbitro.",
);

/** The operator's token is kept only while this screen is open. */
export async function operatorScreen(root, { query, signal }) {
  document.title = `${TITLE} · Tapete`;
  root.className = "stack arbitration";
  const [club, player] = [query.get("club") ?? "", savedPlayer()];
  let list = null;
  async function listFor(token, isArbiter) {
    const read = new DisputeList(new Api(signal, token), club, isArbiter);
    await read.refresh();
    return read;
  }
  async function enter({ token }) {
    list = await listFor(token.trim(), false);
    root.replaceChildren(h("h1", TITLE), list.element);
  }
  list = player && (await listFor(player.token, true).catch(ignoring(...NOT_AN_ARBITER)));
  const forOperator = h("summary", say("For the operator", "Para el operador"));
  const parts = list
    ? [h("p", FOR_AN_ARBITER), list.element, h("details.operator", forOperator, tokenForm(enter))]
    : [howToArbitrate(player), tokenForm(enter)];
  root.append(h("h1", TITLE), ...parts);
  keepFresh(signal, () => list?.refresh());
}

function howToArbitrate(player) {
  const signIn = say("Sign in, if you are one.", "Si lo eres, entra como jugador.");
  const ask = say(
    "To be one, ask an organiser of the club.",
    "Para serlo, pídeselo a un organizador del club.",
  );
  return h(
    "p",
    say(
      "A club's organisers and arbiters rule here on its tables. ",
      "Aquí los organizadores y árbitros de un club resuelven las reclamaciones de sus mesas. ",
    ),
    player ? ask : h("a", { href: "#/me" }, signIn),
  );
}

function tokenForm(enter) {
  const token = h("input", {
    name: "token",
    type: "password",
    required: true,
    pattern: "[ -~]+",
    autocomplete: "current-password",
  });
  return form(
    "form.panel.row",
    enter,
    field(say("The operator's token", "El token del operador"), token),
    h("button.main", say("Enter", "Entrar")),
  );
}

class DisputeList {
  element = h("div.stack");
  #views = new Map();
  #looks = new Map();
  #chats = new Map();
  #disputes = [];

  constructor(api, club, isArbiter) {
    Object.assign(this, { api, club, isArbiter });
  }

  async refresh() {
    const disputes = [];
    for (let cursor = ""; cursor !== null;) {
      const page = await this.api.get("admin/disputes", { cursor, club: this.club });
      disputes.push(...page.disputes);
      for (const view of page.tables) this.#views.set(view.id, view);
      cursor = page.next;
    }
    for (const each of disputes) if (!this.#chats.has(keyOf(each))) await this.#readChat(each);
    this.#disputes = disputes.toSorted((one, other) => one.at.localeCompare(other.at));
    this.#draw();
  }

  async #readChat(dispute) {
    this.#chats.set(keyOf(dispute), await readChat(this.api, dispute.table));
  }

  #draw() {
    const none = h(
      "p.panel",
      say("No dispute awaits a ruling.", "No hay reclamaciones pendientes."),
    );
    show(
      this.element,
      this.#disputes.length ? this.#disputes.map((each) => this.#panel(each)) : none,
    );
  }

  #panel(dispute) {
    const { table, id, round, at } = dispute;
    const [view, key] = [this.#views.get(table), keyOf(dispute)];
    const look = async () => {
      const cards = await this.api.post(`admin/tables/${table}/looks`, { round });
      this.#looks.set(key, { cards, at: 0 });
      this.#draw();
    };
    const seen = this.#looks.get(key);
    const seek = (place) => {
      seen.at = place;
      this.#draw();
      // Once a user has changed a control, its attributes no longer set its value.
      this.element.querySelector(`[data-key="${key}"] [name=move]`).value = place;
    };
    const rule = async ({ ruling, note }) => {
      await this.api.post(`admin/tables/${table}/disputes/${id}/ruling`, {
        ...JSON.parse(ruling),
        note,
      });
      await this.refresh();
    };
    const close = async () => {
      await this.api.post(`admin/tables/${table}/closing`);
      closeDialog();
      await this.refresh();
    };
    const lookLabel = say(
      "Look at the round's cards (the table is told)",
      "Mirar las cartas de la mano (queda anotado)",
    );
    const names = view.seats.map(({ seat }) => nameOf(view, seat)).join(", ");
    return h(
      "section.panel.stack",
      { "data-key": key },
      h("h2", GAMES[view.game].title, h("small", `${names} · ${formatDate(at)}`)),
      tableFacts(view, this.isArbiter),
      disputeArticle(view, dispute),
      chatAt(view, this.#chats.get(key), () => this.#readChat(dispute).then(() => this.#draw())),
      seen && roundLook(view, seen.cards, seen.at, seek),
      !seen?.cards.over && form("form.looking", look, h("button", lookLabel)),
      rulingForm(view, rule),
      !hasEnded(view) && closingButton(close),
    );
  }
}

const keyOf = ({ table, id }) => `${table}-${id}`;

function chatAt(view, messages, readAgain) {
  const line = (each) => messageLine(view, each, h("small", formatDate(each.at), " "));
  return h(
    "div.disputed-chat",
    h(
      "div.row",
      h("h3", CHAT_TITLE),
      button(say("Read again", "Volver a leer"), readAgain, "button.quiet"),
    ),
    messages.length
      ? messageList(messages.map(line))
      : h("small", say("Nobody has said anything.", "Nadie ha dicho nada.")),
  );
}

function tableFacts(view, isArbiter) {
  const { id, invitation, rules, turn_seconds } = view;
  // The operator gets another tab, since this screen forgets its token when it is left.
  const target = isArbiter ? null : "_blank";
  const link = (screen, label) =>
    h("a", { href: withQuery(`#/${screen}/${id}`, { invitation }), target }, label);
  const scores = view.scores.map((score, side) => `${sideName(view, side)}: ${score}`);
  const terms = [
    RULES[rules],
    turn_seconds && say(`${duration(turn_seconds)} a turn`, `${duration(turn_seconds)} por turno`),
    view.rated && say("rated", "puntuable"),
    view.private && say("private", "privada"),
  ];
  return h(
    "div.disputed-table",
    h("p.progress", stateOf(view)),
    h("p.totals", scores.join(" · ")),
    h("details", h("summary", terms.filter(Boolean).join(" · ")), optionList(view)),
    h(
      "p.row",
      link("table", say("To the table", "A la mesa")),
      link("replay", say("Replay", "Repetición")),
      link("audit", say("Audit", "Auditoría")),
    ),
  );
}

function stateOf(view) {
  if (hasEnded(view)) return view.ruling ? ruledResult(view) : outcomeOf(view);
  const until = Date.parse(view.paused_until) > serverTime() && formatDate(view.paused_until);
  const pause = until && say(`clock stopped until ${until}`, `reloj parado hasta ${until}`);
  return [roundName(view.round), waitingFor(view), pause].filter(Boolean).join(" · ");
}

function closingButton(close) {
  const title = say("End the game", "Terminar la partida");
  const warning = say(
    "The game ends now, with no winner, and the table is told who closed it. To give it to a side, uphold the dispute instead.",
    "La partida termina ahora, sin ganador, y queda anotado quién la cerró. Para darla a un bando, estima la reclamación.",
  );
  const confirm = () => h("button.main", say("End it, for good", "Terminarla, sin vuelta atrás"));
  const ask = () => openDialog(title, form("form.stack", close, h("p", warning), confirm()));
  return button(title, ask, "button.quiet");
}

function rulingForm(view, rule) {
  const uphold = say("Uphold", "Estimar");
  const remedies = [{ type: "annul" }, ...view.scores.map((_, side) => ({ type: "award", side }))];
  const rulings = [
    [{ outcome: "rejected" }, say("Reject", "Desestimar")],
    [{ outcome: "upheld" }, `${uphold}. ${say("The result stands", "El resultado no cambia")}`],
    ...remedies.map((remedy) => [
      { outcome: "upheld", remedy },
      `${uphold}. ${remedyInWords(view, remedy)}`,
    ]),
  ];
  return form(
    "form.stack",
    rule,
    field(
      say("Ruling", "Resolución"),
      select(
        { name: "ruling" },
        rulings.map(([value, label]) => [JSON.stringify(value), label]),
      ),
    ),
    field(
      say("Why", "Motivo"),
      h("textarea", { name: "note", required: true, maxlength: 2000, rows: 2 }),
    ),
    h("button.main", say("Rule, for good", "Resolver, sin vuelta atrás")),
  );
}
