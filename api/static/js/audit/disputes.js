// A table's disputes with their findings, and the form that opens one.

import { field, form, h, select, show } from "../dom.js";
import { sleep } from "../sleep.js";
import { formatDate, nameOf, roundName, say } from "../i18n.js";
import { checkList } from "./report.js";

const FINDING_POLL_MS = 1000;
const STATUSES = {
  open: say("awaits a ruling", "pendiente de resolución"),
  upheld: say("upheld", "estimada"),
  rejected: say("rejected", "desestimada"),
};

export function disputesPanel(api, view, round) {
  const path = `tables/${view.id}/disputes`;
  const list = h("div");

  async function refresh() {
    for (; ; await sleep(FINDING_POLL_MS, api.signal)) {
      const { disputes, looks } = await api.get(path);
      const none =
        !disputes.length && h("p", say("No round has been disputed.", "No hay reclamaciones."));
      show(
        list,
        none,
        disputes.map((each) => dispute(view, each)),
        looks.map(operatorLook),
      );
      if (disputes.every((each) => each.finding)) return;
    }
  }

  async function open(values, element) {
    await api.post(path, { round: Number(values.round), reason: values.reason });
    element.elements.reason.value = "";
    refresh();
  }

  const rounds = Array.from({ length: view.round }, (_, at) => [at + 1, roundName(at + 1)]);
  const reason = h("textarea", { name: "reason", required: true, maxlength: 2000, rows: 3 });
  refresh();
  return h(
    "section.panel.disputes",
    h("h2", say("Disputes", "Reclamaciones")),
    list,
    view.seat !== null &&
      view.round > 0 &&
      form(
        "form",
        open,
        field(say("Round", "Ronda"), select({ name: "round" }, rounds, round || view.round)),
        field(say("What was wrong?", "¿Qué estuvo mal?"), reason),
        h("button", say("Dispute this round", "Reclamar esta ronda")),
      ),
  );
}

function dispute(view, { id, seat, round, reason, status, finding, ruling }) {
  return h(
    "article.dispute",
    { "data-key": id },
    h("h3", `${roundName(round)} · ${nameOf(view, seat)} · ${STATUSES[status] ?? status}`),
    reason && h("blockquote", reason),
    finding
      ? findingOf(finding)
      : h("p", say("The table is being audited…", "Se está auditando la mesa…")),
    ruling?.note && h("p", `${say("The operator", "El operador")}: ${ruling.note}`),
  );
}

function findingOf({ valid, transcript, checks }) {
  const outcome = valid
    ? say("Finding: the play holds", "Informe: el juego es correcto")
    : say("Finding: a check failed", "Informe: falla una prueba");
  const items = transcript.map((sentence) => h("li", sentence));
  return h("details", h("summary", outcome), h("ol", items), checkList(checks));
}

function operatorLook({ at }) {
  const when = formatDate(at);
  return h(
    "p",
    say(
      `The operator looked at all the cards: ${when}`,
      `El operador miró todas las cartas: ${when}`,
    ),
  );
}
