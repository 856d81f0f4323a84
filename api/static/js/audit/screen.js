// The audit of one of this server's tables, or of a record from anywhere.

import { Api, Problem } from "../api.js";
import { download, h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { keptEvidence } from "../storage.js";
import { keepDisputesReceipt } from "../seat/disputes_receipt.js";
import { hasEnded, loadTable } from "../seat/joining.js";
import { formatDate, nameOf, say } from "../i18n.js";
import { disputesPanel } from "../disputes/list.js";
import {
  ReportPlace,
  auditLive,
  auditRecord,
  besideFields,
  parse,
  receiptsOf,
  refusal,
} from "./report.js";

const MAX_MIB = 32;
const TITLE = say("Audit", "Auditoría");

export async function auditScreen(root, { id, query, signal }) {
  document.title = `${TITLE} · Tapete`;
  root.className = "audit stack";
  if (id) await auditTable(root, id, Number(query.get("round")) || null, signal);
  else auditFile(root, signal);
}

async function auditTable(root, id, round, signal) {
  const { api, view } = await loadTable(id, signal);
  const fetched = (route) => api.text("GET", `tables/${id}/${route}`);
  /** This comes before the case file is fetched, which must then have all that the receipts do. */
  async function ownEvidence() {
    await keepDisputesReceipt(api, view);
    return keptEvidence(id);
  }
  async function caseWithReceipts() {
    const kept = await ownEvidence();
    const text = await fetched("case");
    return kept.seat ? besideFields(text, receiptsOf(kept)) : text;
  }
  const kept = await ownEvidence();
  const save = (suffix, read, label) =>
    h(
      "button.quiet",
      { onclick: async () => download(`tapete-${id}${suffix}.json`, await read()) },
      label,
    );
  const names = view.seats.map(({ seat }) => nameOf(view, seat)).join(", ");
  const report = new ReportPlace();
  root.append(
    h(
      "h1",
      `${TITLE}: ${GAMES[view.game].title}`,
      h("small", `${names} · ${formatDate(view.created_at)}`),
    ),
    h(
      "p.row",
      h("a", { href: `#/table/${id}` }, say("To the table", "A la mesa")),
      view.round > 0 && h("a", { href: `#/replay/${id}` }, say("Replay", "Repetición")),
      hasEnded(view) && [
        save("", () => fetched("record"), say("Download the record", "Descargar el acta")),
        save("-case", caseWithReceipts, say("Download the case file", "Descargar el expediente")),
      ],
      kept.seat &&
        save(
          "-receipts",
          async () => JSON.stringify(Object.values(receiptsOf(await keptEvidence(id))).flat()),
          say("Download your receipts", "Descargar tus recibos"),
        ),
    ),
    report.head,
    disputesPanel(api, view, round),
    report.body,
  );
  if (!hasEnded(view)) return auditLive(report, api, id, kept);
  const text = await fetched("case").catch((error) =>
    error instanceof Problem ? "" : Promise.reject(error),
  );
  // A bare record, or an older version, would leave out what the checks need.
  const { format, version, table } = parse(text) ?? {};
  if (format === "tapete-case" && version === 2 && table === id) {
    return auditRecord(report, api, text, kept);
  }
  const withheld = say(
    "The server did not give this table's case file, so nothing is proved. Download your receipts, and try again later.",
    "El servidor no dio el expediente de esta mesa, así que nada queda probado. Descarga tus recibos y vuelve a intentarlo más tarde.",
  );
  return report.show(refusal(withheld));
}

function auditFile(root, signal) {
  const container = h("div");
  async function audit(file) {
    if (!file) return;
    // Each file gets a new element, so that a slow audit cannot overwrite a later one.
    const report = new ReportPlace();
    container.replaceChildren(h("h2", file.name), report.head, report.body);
    try {
      await auditRecord(report, new Api(signal), await textOf(file));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      report.show(refusal(error.message));
    }
  }
  function chosen({ target }) {
    const [file] = target.files;
    target.value = "";
    return audit(file);
  }
  function dropped(event) {
    event.preventDefault();
    audit(event.dataTransfer.files[0]);
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", dropped, { signal });
  root.append(
    h("h1", TITLE),
    h(
      "p",
      say(
        "A finished game's record holds the secret behind its deals. Your browser deals the cards again from it and checks the signatures, and the server checks every move.",
        "El acta de una partida terminada contiene el secreto de sus repartos. Tu navegador vuelve a repartir con él y comprueba las firmas, y el servidor comprueba cada jugada.",
      ),
    ),
    h(
      "label.drop",
      say("Drop a record or a case file here", "Suelta aquí un acta o un expediente"),
      h("span.button", say("Choose a file", "Elegir un archivo")),
      h("input", { type: "file", onchange: chosen }),
    ),
    container,
  );
}

/** Reads UTF-8, or UTF-16 with a byte-order mark. */
async function textOf(file) {
  if (file.size > MAX_MIB * 2 ** 20) {
    throw new Problem({
      detail: say(`The file is over ${MAX_MIB} MiB.`, `El archivo supera los ${MAX_MIB} MiB.`),
    });
  }
  const reader = new FileReader();
  const text = await new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
  // A byte that is not UTF-8 becomes a longer character, and an honest record would then fail.
  if (new Blob([text]).size <= file.size) return text;
  throw new Problem({
    detail: say(
      "The file is not UTF-8 text. Save it as UTF-8, or download it again.",
      "El archivo no es texto en UTF-8. Guárdalo como UTF-8, o descárgalo otra vez.",
    ),
  });
}
