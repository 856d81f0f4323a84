// The operator's screen: the open disputes, each round's cards, and the ruling.

import { Api } from "../api.js";
import { sentenceOf, toldIn } from "../board/sentences.js";
import { button, field, form, h, select, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { pictures } from "../help/parts.js";
import { keepFresh } from "../home/table_list.js";
import { formatDate, nameOf, say } from "../i18n.js";
import { disputeArticle, remedyInWords } from "./list.js";

const TITLE = say("Open disputes", "Reclamaciones pendientes");

/** The token is kept only while this screen is open. */
export function operatorScreen(root, { signal }) {
  document.title = `${TITLE} · Tapete`;
  root.className = "stack";
  async function enter({ token }) {
    const list = new DisputeList(new Api(signal, token.trim()));
    await list.refresh();
    root.replaceChildren(h("h1", TITLE), list.element);
    keepFresh(signal, () => list.refresh());
  }
  const token = h("input", {
    name: "token",
    type: "password",
    required: true,
    pattern: "[ -~]+",
    autocomplete: "current-password",
  });
  root.append(
    h("h1", TITLE),
    form(
      "form.panel.row",
      enter,
      field(say("The operator's token", "El token del operador"), token),
      h("button.main", say("Enter", "Entrar")),
    ),
  );
}

class DisputeList {
  element = h("div.stack");
  #views = new Map();
  #looks = new Map();
  #disputes = [];

  constructor(api) {
    this.api = api;
  }

  async refresh() {
    const disputes = [];
    for (let cursor = ""; cursor !== null;) {
      const page = await this.api.get("admin/disputes", { cursor });
      disputes.push(...page.disputes);
      cursor = page.next;
    }
    for (const { table } of disputes) {
      if (!this.#views.has(table)) this.#views.set(table, await this.api.get(`tables/${table}`));
    }
    this.#disputes = disputes.toSorted((one, other) => one.at.localeCompare(other.at));
    this.#draw();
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
    const [view, key] = [this.#views.get(table), `${table}-${id}`];
    const look = async () => {
      this.#looks.set(key, await this.api.post(`admin/tables/${table}/looks`, { round }));
      this.#draw();
    };
    const rule = async ({ ruling, note }) => {
      await this.api.post(`admin/tables/${table}/disputes/${id}/ruling`, {
        ...JSON.parse(ruling),
        note,
      });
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
      disputeArticle(view, dispute),
      this.#looks.has(key) ? roundLook(view, this.#looks.get(key)) : button(lookLabel, look),
      rulingForm(view, rule),
    );
  }
}

function roundLook(view, { hands, face_up, events }) {
  const dealt = hands.map((cards, seat) => [nameOf(view, seat), ...cards]);
  if (face_up.length) dealt.push([say("Face up", "Boca arriba"), ...face_up]);
  const line = (event) =>
    h("li", { classes: { scored: event.type === "points_scored" } }, sentenceOf(view, event));
  return h("div.look", pictures("hands", ...dealt), h("ol", toldIn(view, events).map(line)));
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
