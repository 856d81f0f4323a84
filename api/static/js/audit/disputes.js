// The `disputes` check, as docs/auditor/evidence.md specifies it.
//
// A listing, a receipt and a case file each become a *docket*: the disputes as flat objects, with
// only the fields that are known, the looks' `count` and `digest`, and any arbiter's closing. So any
// two can be compared.

import { say } from "../i18n.js";
import { canonical, canonicalBytes, fromHex, hmac, secretOf, sha256, toHex } from "./hashing.js";
import { NO_CASE_FILE, NO_SEAT, failed, inDoubt, nothingToCheck, passed } from "./results.js";

const CHECK_FIELDS = ["name", "ok", "code", "seq", "recorded", "expected", "round", "events"];

const CHANGES = [
  [
    ["at", "seat", "round", "pause", "complaint"],
    (id) => say(`Dispute ${id} has been rewritten.`, `La reclamación ${id} se ha reescrito.`),
  ],
  [
    ["hasFinding", "verdict", "finding", "wording"],
    (id) =>
      say(
        `The finding on dispute ${id} has been altered.`,
        `El informe de la reclamación ${id} se ha alterado.`,
      ),
  ],
  [
    ["ruling", "note"],
    (id) =>
      say(
        `The ruling on dispute ${id} has been altered.`,
        `La resolución de la reclamación ${id} se ha alterado.`,
      ),
  ],
];

const mac = (key, value) => hmac(key, canonicalBytes(value));
const pick = (object, names) =>
  Object.fromEntries(names.map((name) => [name, object[name] ?? null]));
const known = (object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => (value ?? null) !== null));

/** The operator's acts have neither field, so their digests are as they always were. */
const actor = (act) => known(pick(act, ["by", "by_issued_token"]));

export const shownClosing = (closing) =>
  closing ? canonical({ ...pick(closing, ["at"]), ...actor(closing) }) : null;

function flatten(dispute, more) {
  const { finding, ruling } = dispute;
  return known({
    ...pick(dispute, ["id", "at", "seat", "round", "pause"]),
    hasFinding: finding && true,
    ruling:
      ruling &&
      canonical({ ...pick(ruling, ["number", "at", "outcome", "remedy"]), ...actor(ruling) }),
    ...more,
  });
}

/** Without a `salt`, its words stay unknown. */
export function shownDispute(dispute, salt = dispute.salt && fromHex(dispute.salt)) {
  const { finding, ruling } = dispute;
  return flatten(dispute, {
    complaint: salt && toHex(mac(salt, pick(dispute, ["reason", "receipts", "notices"]))),
    // During play a finding's details are withheld, and so is the salt of its digest.
    verdict: finding && canonical(pick(finding, ["at", "audited_to", "valid"])),
    note: salt && ruling && toHex(mac(salt, ruling.note)),
  });
}

export function summaryOfLooks(looks) {
  const listed = looks.map((look) => ({
    ...pick(look, ["at", "seq", "round", "seat"]),
    ...actor(look),
  }));
  return { count: looks.length, digest: toHex(sha256(canonicalBytes(listed))) };
}

export function docketOfReceipt({ disputes, looks, closing }) {
  const digests = (each) => ({
    ...pick(each, ["complaint", "finding", "wording"]),
    note: each.ruling?.note,
  });
  const flattened = disputes.map((each) => flatten(each, digests(each)));
  return { disputes: flattened, looks, closing: shownClosing(closing) };
}

function disputesInCase({ disputes, record }) {
  return disputes.map((dispute) => {
    const salt = (word) => mac(secretOf(record), [word, dispute.id]);
    const shown = shownDispute(dispute, salt("dispute"));
    if (!dispute.finding) return shown;
    const checks = dispute.finding.checks.map((check) => pick(check, CHECK_FIELDS));
    const finding = { ...pick(dispute.finding, ["at", "audited_to"]), checks };
    const digest = (value) => toHex(mac(salt("finding"), value));
    return { ...shown, finding: digest(finding), wording: digest(dispute.finding.wording ?? null) };
  });
}

/** What the later `disputes` drop or alter of a docket's, in a sentence; or null. */
export function changeToDisputes(docket, disputes, ignored = []) {
  for (const before of docket.disputes) {
    const { id } = before;
    const after = disputes.find((each) => each.id === id);
    if (!after) return say(`Dispute ${id} has been dropped.`, `Falta la reclamación ${id}.`);
    const differs = (name) =>
      name in before && !ignored.includes(name) && before[name] !== after[name];
    const change = CHANGES.find(([names]) => names.some(differs));
    if (change) return change[1](id);
  }
  return null;
}

/** A receipt has only a digest of each finding, and so no `verdict`. */
export const lackOfReceipt = (docket, receipt) =>
  changeToDisputes(docket, docketOfReceipt(receipt).disputes, ["verdict"]) ??
  changeToClosing(docket, receipt.closing) ??
  (receipt.looks.count >= docket.looks.count ? null : LOOKS_ALTERED);

const LOOKS_ALTERED = say(
  "A look at the cards has been dropped or altered.",
  "Falta una consulta de las cartas, o se ha alterado.",
);

export function changeToLooks({ looks: { count, digest } }, looks) {
  const now = summaryOfLooks(looks.slice(0, count));
  return now.count === count && now.digest === digest ? null : LOOKS_ALTERED;
}

const CLOSING_ALTERED = say(
  "An arbiter's closing of the table has been dropped or altered.",
  "Falta el cierre de la mesa por un árbitro, o se ha alterado.",
);

export const changeToClosing = (docket, closing) =>
  docket.closing && docket.closing !== shownClosing(closing) ? CLOSING_ALTERED : null;

export const FALSE_DISPUTES_RECEIPT = say(
  "The server gave a disputes receipt that was forged, or lacked what it had shown or signed before.",
  "El servidor dio un recibo de reclamaciones falso, o al que le faltaba lo que ya había mostrado o firmado.",
);

export const falseDisputesReceipt = (seat) =>
  seat.hasFalseDisputesReceipt ? failed(FALSE_DISPUTES_RECEIPT) : null;

export function disputes({ record, file, seat, disputesReceipts }) {
  if (!seat) return NO_SEAT;
  const forked = disputesReceipts.find(({ seq, hash }) => record.events[seq - 1]?.hash !== hash);
  if (forked) {
    const detail = say(
      `Up to event ${forked.seq} the history is not the one in your disputes receipt.`,
      `Hasta el evento ${forked.seq} la historia no es la de tu recibo de reclamaciones.`,
    );
    return failed(detail, { seq: forked.seq });
  }
  const dockets = [...disputesReceipts.map(docketOfReceipt), seat.docket].filter(Boolean);
  if (!dockets.length) {
    return nothingToCheck(
      say("You have no disputes receipt.", "No tienes ningún recibo de reclamaciones."),
    );
  }
  if (!file) return falseDisputesReceipt(seat) ?? NO_CASE_FILE;
  const filed = disputesInCase(file);
  for (const docket of dockets) {
    const change =
      changeToDisputes(docket, filed, file.version === 1 ? ["wording"] : []) ??
      changeToLooks(docket, file.looks) ??
      changeToClosing(docket, file.closing);
    if (change) return failed(change);
  }
  if (seat.hasFalseDisputesReceipt) return falseDisputesReceipt(seat);
  if (seat.docket && disputesReceipts.every((each) => lackOfReceipt(seat.docket, each))) {
    return inDoubt(
      say(
        "The server gave no receipt for the disputes and looks that it showed you.",
        "El servidor no dio recibo de las reclamaciones y consultas que te mostró.",
      ),
    );
  }
  return passed(
    say(
      "The case file has every dispute, finding, ruling and look in your receipts.",
      "El expediente tiene cada reclamación, informe, resolución y consulta de tus recibos.",
    ),
  );
}
