// The audit of one of this server's tables, or of a record from anywhere.

import { Api, Problem } from "../api.js";
import { download, h, show } from "../dom.js";
import { GAMES } from "../games/index.js";
import { receiptsFor, savedSeat } from "../storage.js";
import { hasEnded, loadTable } from "../seat/joining.js";
import { formatDate, nameOf, say } from "../i18n.js";
import { disputesPanel } from "../disputes/list.js";
import { auditLive, auditRecord } from "./report.js";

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
  const text = hasEnded(view) && (await api.text("GET", `tables/${id}/case`));
  const receipts = await receiptsFor(id);
  const notices = savedSeat(id)?.notices ?? [];
  const save = (suffix, read, label) =>
    h(
      "button.quiet",
      { onclick: async () => download(`tapete-${id}${suffix}.json`, await read()) },
      label,
    );
  const fetched = (route) => () => api.text("GET", `tables/${id}/${route}`);
  const names = view.seats.map(({ seat }) => nameOf(view, seat)).join(", ");
  const report = h("div.report");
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
      text && save("", fetched("record"), say("Download the record", "Descargar el acta")),
      text &&
        save("-case", fetched("case"), say("Download the case file", "Descargar el expediente")),
      receipts.length > 0 &&
        save(
          "-receipts",
          () => JSON.stringify([...receipts, ...notices]),
          say("Download your receipts", "Descargar tus recibos"),
        ),
    ),
    disputesPanel(api, view, round),
    report,
  );
  await (text ? auditRecord(report, api, text, id) : auditLive(report, api, id));
}

function auditFile(root, signal) {
  const container = h("div");
  async function audit(file) {
    if (!file) return;
    // Each file gets a new element, so that a slow audit cannot overwrite a later one.
    const report = h("div.report");
    container.replaceChildren(h("h2", file.name), report);
    try {
      await auditRecord(report, new Api(signal), await textOf(file));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      show(report, h("p.verdict.failed", { role: "alert" }, error.message));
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
        "A finished game's record holds the secret behind its deals. Your browser deals the cards again from it, and the server checks the seal and every move.",
        "El acta de una partida terminada contiene el secreto de sus repartos. Tu navegador vuelve a repartir con él, y el servidor comprueba el sello y cada jugada.",
      ),
    ),
    h(
      "label.drop",
      say(
        "Drop a record or a case file here, or choose one",
        "Suelta aquí un acta o un expediente, o elige uno",
      ),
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
