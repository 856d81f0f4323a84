// A table's disputes, with their findings and rulings.

import { checkList } from "../audit/report.js";
import { button, h, show } from "../dom.js";
import { formatDate, nameOf, roundName, say, sideName } from "../i18n.js";
import { keepDisputesReceipt } from "../seat/disputes_receipt.js";
import { openDisputeForm } from "./form.js";
import { DisputeWatch } from "./watch.js";
import { closedBy, whoActed } from "./who.js";

const STATUSES = {
  open: say("awaits a ruling", "pendiente de resolución"),
  upheld: say("upheld", "estimada"),
  rejected: say("rejected", "desestimada"),
};

export function disputesPanel(api, view, round) {
  const list = h("div");
  async function refresh() {
    const { disputes, looks, closing } = await api.get(`tables/${view.id}/disputes`);
    show(
      list,
      !disputes.length && h("p", say("No round has been disputed.", "No hay reclamaciones.")),
      disputes.map((each) => disputeArticle(view, each)),
      looks.map((each) => lookLine(view, each)),
      closing && h("p.look", closedBy(whoActed(closing), formatDate(closing.at))),
    );
  }
  const watch = new DisputeWatch(api, view.id, () => {
    keepDisputesReceipt(api, view);
    return refresh();
  });
  refresh().then(() => watch.keepPolling());
  const open = () => openDisputeForm(api, view, round, () => watch.poll());
  return h(
    "section.panel.disputes",
    h("h2", say("Disputes", "Reclamaciones")),
    view.seat !== null &&
      view.round > 0 &&
      button(say("Dispute a round", "Reclamar una mano"), open),
    list,
  );
}

export function disputeArticle(view, { id, seat, round, reason, status, finding, ruling }) {
  return h(
    "article.dispute",
    { "data-key": id },
    h("h3", `${roundName(round)} · ${nameOf(view, seat)} · ${STATUSES[status] ?? status}`),
    reason && h("blockquote", reason),
    finding
      ? findingOf(finding)
      : h("p", say("The table is being audited…", "Se está auditando la mesa…")),
    ruling?.note && h("p.note", `${whoActed(ruling)}: ${ruling.note}`),
    ruling?.remedy && h("p.scored", remedyInWords(view, ruling.remedy)),
  );
}

export function remedyInWords(view, { type, side }) {
  if (type === "annul") return say("The game is annulled", "Se anula la partida");
  const name = sideName(view, side);
  return say(`The game is awarded to ${name}`, `Se da la partida a ${name}`);
}

function findingOf({ valid, transcript, checks }) {
  const outcome = valid
    ? say("Finding: the play holds", "Informe: el juego es correcto")
    : say("Finding: a check failed", "Informe: falla una prueba");
  const items = transcript.map((sentence) => h("li", sentence));
  const stalling = checks.find(({ code }) => code === "stalled");
  return [
    h("details", h("summary", outcome), h("ol", items), checkList(checks)),
    stalling && h("p.stalling", stalling.detail),
  ];
}

function lookLine(view, look) {
  const { at, round, seat } = look;
  if (seat !== null) {
    const [name, date] = [nameOf(view, seat), formatDate(at)];
    return h(
      "p.look",
      say(
        `A token issued by the operator could see and play the cards of ${name} from ${date}`,
        `Un token emitido por el operador pudo ver y jugar las cartas de ${name} desde el ${date}`,
      ),
    );
  }
  const what = round ? `${roundName(round)}, ${formatDate(at)}` : formatDate(at);
  const looked = say("looked at the cards", "miró las cartas");
  return h("p.look", `${whoActed(look)} ${looked}: ${what}`);
}
