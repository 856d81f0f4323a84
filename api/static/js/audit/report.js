// Auditing a record in the browser and on the server, and showing both.

import { Problem } from "../api.js";
import { h, show } from "../dom.js";
import { receiptsFor, savedSeat } from "../storage.js";
import { say } from "../i18n.js";
import { verify } from "./checks.js";

const TIMEOUT_MS = 120_000;

const CHECKS = {
  pauses: say("Pauses", "Pausas"),
  commitment: say("Commitment", "Compromiso"),
  deal: say("Deals", "Repartos"),
  chain: say("Chain of hashes", "Cadena de hashes"),
  seal: say("Seal", "Sello"),
  rules: say("Rules", "Reglas"),
  receipts: say("Receipts", "Recibos"),
  signatures: say("Signatures", "Firmas"),
  notices: say("Notices", "Avisos"),
  case: say("Case file", "Expediente"),
};
const OUTCOMES = {
  true: ["passed", "✓", say("passed", "correcto")],
  false: ["failed", "✗", say("failed", "falla")],
  null: ["skipped", "–", say("not checked", "sin comprobar")],
};

const BY_THE_SERVER = say("Checked by the server", "Comprobado por el servidor");

export function checkList(checks) {
  return h("ul.checks", checks.map(checkLine));
}

function checkLine({ name, ok, detail, recorded, expected }) {
  const [outcome, sign, ariaLabel] = OUTCOMES[ok];
  // Whole events are not shown, since the check's detail already says how they differ.
  const value = (label, each) =>
    (each ?? null) !== null && each.constructor !== Object && h("code", `${label}: ${each}`);
  return h(
    `li.${outcome}`,
    { "data-key": name },
    h("span.sign", { role: "img", "aria-label": ariaLabel }, sign),
    h(
      "div",
      h("b", CHECKS[name] ?? name),
      h("p", detail),
      value(say("Recorded", "Consta"), recorded),
      value(say("Expected", "Se esperaba"), expected),
    ),
  );
}

function verdict(checks, whenValid) {
  const isValid = checks.every(({ ok }) => ok !== false);
  const sentence = isValid
    ? whenValid
    : say("This record does not hold.", "Esta acta no es válida.");
  return h("p.verdict", { role: "status", classes: { failed: !isValid } }, sentence);
}

export async function auditLive(container, api, id) {
  const { checks } = await api.get(`tables/${id}/audit`);
  const caveat = say(
    "Sound so far, on the server's word. Your browser can check it once the game has ended.",
    "Todo en orden según el servidor. Tu navegador podrá comprobarlo cuando acabe la partida.",
  );
  show(
    container,
    verdict(checks, caveat),
    h("section.panel.server", h("h2", BY_THE_SERVER), checkList(checks)),
  );
}

/** `text` is a record, bare or with receipts, or a case file. `id` is the table that it should be of, if known. */
export async function auditRecord(container, api, text, id = null) {
  const parsed = parse(text);
  const record = parsed?.record ?? parsed;
  const table = id ?? record?.table;
  const seat = typeof table === "string" ? savedSeat(table) : null;
  const receipts = seat ? await receiptsFor(table) : [];
  const own = Array.isArray(record?.events) ? verify(record, seat, receipts) : null;
  const title = say("Checked by this browser", "Comprobado por este navegador");
  const browser = () => own && h("section.panel.browser", h("h2", title), checkList(own));
  show(container, h("p.verdict", say("Checking…", "Comprobando…")), browser());

  // The text goes as it was read, so that the server sees whatever is odd about it.
  const isWhole =
    own && receipts.length && (record === parsed || !("receipts" in parsed || "key" in parsed));
  const fields = record === parsed ? `"record":${text}}` : text.trimStart().slice(1);
  const body = isWhole
    ? `${JSON.stringify(await evidence(api, seat, receipts)).slice(0, -1)},${fields}`
    : text;
  try {
    const { checks } = JSON.parse(await api.text("POST", "audits", body, { timeout: TIMEOUT_MS }));
    const server = h("section.panel.server", h("h2", BY_THE_SERVER), checkList(checks));
    const success = say("The record holds.", "El acta es válida.");
    show(container, verdict([...(own ?? []), ...checks], success), browser(), server);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    show(container, h("p.verdict.failed", { role: "alert" }, error.message), browser());
  }
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null; // The server says what is wrong with it.
  }
}

/** The keys known at joining, and any that the server has added since. */
async function evidence(api, seat, receipts) {
  const { keys } = await api.get("keys");
  const key = new Set([...seat.keys, ...keys.map((each) => each.public_key)]);
  return { receipts, key: [...key] };
}
