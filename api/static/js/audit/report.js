// Auditing a record in the browser and on the server, and showing both.

import { Problem } from "../api.js";
import { h, show } from "../dom.js";
import { say } from "../i18n.js";
import { serverKeys } from "../seat/receipts.js";
import { ownKeys } from "../seat/signing.js";
import { keptEvidence, savedPlayer } from "../storage.js";
import { verify } from "./checks.js";
import { conclusionPanel, departureOf } from "./conclusion.js";
import { falseDisputesReceipt } from "./disputes.js";
import { falseReceipt } from "./receipts.js";
import { summaryPanel } from "./summary.js";

const TIMEOUT_MS = 120_000;
const BESIDE_A_FILE = ["receipts", "notices", "key"];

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
  disputes: say("Disputes", "Reclamaciones"),
  case: say("Case file", "Expediente"),
};
const OUTCOMES = {
  true: ["passed", "✓", say("passed", "correcto")],
  false: ["failed", "✗", say("failed", "falla")],
  null: ["skipped", "–", say("not checked", "sin comprobar")],
};

const VERDICTS = {
  checking: say("Checking…", "Comprobando…"),
  passed: say("The record holds.", "El acta es válida."),
  unproved: say(
    "No check fails, but not all is proved.",
    "No falla ninguna prueba, pero no todo queda probado.",
  ),
  failed: say("This record does not hold.", "Esta acta no es válida."),
  live: say(
    "Sound so far, on the server's word. Your browser can check it once the game has ended.",
    "Todo en orden según el servidor. Tu navegador podrá comprobarlo cuando acabe la partida.",
  ),
};

export function checkList(checks) {
  return h("ul.checks", checks.map(checkLine));
}

// The server's detail quotes a refusal's code, and some refusals count seats or cards from 0.
const WITHOUT_CODES = {
  illegal_action: (detail) =>
    detail.replace(/ \((\w+)\)(: [^.]*)/, (_, code, why) =>
      /seat|side|actor|position/.test(code) ? "" : why,
    ),
  notice_unfounded: (detail) => detail.replace(/ (as|como|por) '\w+'/, ""),
};

function checkLine({ name, ok, code, detail, recorded, expected }) {
  const [outcome, sign, ariaLabel] = OUTCOMES[ok];
  // The detail says how events, seats and codes differ. Only hashes and cards are shown as they are.
  const value = (label, each) =>
    /^([0-9a-f]{16,}|(\d{1,2}[oceb],?)+)$/.test(each) && h("code", `${label}: ${each}`);
  return h(
    `li.${outcome}`,
    { "data-key": name },
    h("span.sign", { role: "img", "aria-label": ariaLabel }, sign),
    h(
      "div",
      h("b", CHECKS[name] ?? name),
      h("p", WITHOUT_CODES[code]?.(detail) ?? detail),
      value(say("Recorded", "Consta"), recorded),
      value(say("Expected", "Se esperaba"), expected),
    ),
  );
}

const hasFailure = (checks) => checks.some(({ ok }) => ok === false);

const verdict = (kind) => h(`p.verdict.${kind}`, { role: "status" }, VERDICTS[kind]);

export const refusal = (sentence) => h("p.verdict.failed", { role: "alert" }, sentence);

function byTheBrowser(checks) {
  const title = say("Checked by this browser", "Comprobado por este navegador");
  return checks.length > 0 && h("section.panel.browser", h("h2", title), checkList(checks));
}

function byTheServer(checks) {
  const title = say("Checked by the server", "Comprobado por el servidor");
  return h("section.panel.server", h("h2", title), checkList(checks));
}

/** The verdict has a place of its own, so that a screen can keep it at the top. */
export class ReportPlace {
  head = h("div.report");
  body = h("div.report");

  show(head, ...body) {
    show(this.head, head);
    show(this.body, body);
  }
}

export async function auditLive(place, api, id, { seat }) {
  const { checks } = await api.get(`tables/${id}/audit`);
  const own = [
    { name: "receipts", ...(seat && falseReceipt(seat)) },
    { name: "disputes", ...(seat && falseDisputesReceipt(seat)) },
  ].filter(({ ok }) => ok === false);
  const kind = hasFailure([...own, ...checks]) ? "failed" : "live";
  place.show(verdict(kind), byTheBrowser(own), byTheServer(checks));
}

/**
 * `text` is a record, bare or with receipts, or a case file. `kept` is this browser's evidence, if
 * it was read before the text was fetched. The server's report can only make the verdict worse.
 */
export async function auditRecord(place, api, text, kept = null) {
  place.show(verdict("checking"));
  const parsed = parse(text);
  const evidence = await evidenceOf(api, parsed, kept);
  const own = evidence ? await verify(evidence) : [];
  const draw = (report, error) => place.show(...reportOf(evidence, own, report, error));
  draw();
  try {
    const body = evidence?.seat ? withOwnEvidence(text, parsed, evidence) : text;
    draw(JSON.parse(await api.text("POST", "audits", body, { timeout: TIMEOUT_MS })));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    draw(null, error);
  }
}

function reportOf(evidence, own, report, error) {
  const checks = report?.checks ?? [];
  const hasFailed = hasFailure([...own, ...checks]) || (report && !evidence);
  const doubts = [...new Set(own.flatMap((each) => each.doubts ?? []))];
  const isUnproved = doubts.length > 0 || report?.unproved?.length > 0;
  const kind = hasFailed ? "failed" : !report ? "checking" : isUnproved ? "unproved" : "passed";
  const departure = evidence && (departureOf(evidence, own) ?? report?.departure?.detail);
  return [
    [
      error && !hasFailed ? refusal(error.message) : verdict(kind),
      (hasFailed ? [departure, error?.message] : doubts).map(
        (each) => each && h("p.caution", each),
      ),
    ],
    evidence && unlessMalformed(() => summaryPanel(evidence, report)),
    byTheBrowser(own),
    report && byTheServer(checks),
    evidence && (report || error) && conclusionPanel(evidence, own, doubts, hasFailed),
  ];
}

function unlessMalformed(read) {
  try {
    return read();
  } catch {
    return null; // A check says what is wrong.
  }
}

export const parse = (text) => unlessMalformed(() => JSON.parse(text));

/** What `verify` takes, or null if there is no record to check. */
async function evidenceOf(api, parsed, kept) {
  const record = parsed?.record ?? parsed;
  if (!Array.isArray(record?.events)) return null;
  const own = kept ?? (await keptEvidence(`${record.table}`));
  // Receipts that stand beside a case file are not this browser's, and vouch for nothing here.
  const fields = Object.entries(parsed).filter(([name]) => !BESIDE_A_FILE.includes(name));
  const file = record !== parsed && "format" in parsed ? Object.fromEntries(fields) : null;
  return {
    record,
    file,
    ...own,
    player: savedPlayer()?.id,
    ownKeys: (await ownKeys(`${record.table}`)).map(({ publicKey }) => publicKey),
    serverKeys: own.seat ? await serverKeys(api) : [],
  };
}

/** The text goes as it was read, so that the server sees whatever is odd about it. */
function withOwnEvidence(text, parsed, evidence) {
  const isBare = parsed === evidence.record;
  if (!isBare && BESIDE_A_FILE.some((name) => name in parsed)) return text;
  const key = [...new Set([...evidence.seat.keys, ...evidence.serverKeys])];
  return besideFields(isBare ? `{"record":${text}}` : text, { ...receiptsOf(evidence), key });
}

export const receiptsOf = ({ receipts, disputesReceipts, notices }) => ({
  receipts: [...receipts, ...disputesReceipts],
  notices,
});

/** Adds fields to the text of a JSON object that has some. */
export const besideFields = (text, fields) =>
  `${JSON.stringify(fields).slice(0, -1)},${text.trimStart().slice(1)}`;
