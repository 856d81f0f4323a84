// Keeping a seat's receipts for the disputes, findings, rulings and looks.
//
// What the server shows is saved first, as the seat's `docket`. So an operator gains nothing by
// holding a receipt back.

import { showError } from "../alerts.js";
import { Problem } from "../api.js";
import {
  FALSE_DISPUTES_RECEIPT,
  changeToClosing,
  changeToDisputes,
  changeToLooks,
  docketOfReceipt,
  lackOfReceipt,
  shownClosing,
  shownDispute,
  summaryOfLooks,
} from "../audit/disputes.js";
import { isHex } from "../audit/ed25519.js";
import { say } from "../i18n.js";
import { keptEvidence, saveEvidence, savedSeat, updateSeat } from "../storage.js";
import { isGenuine, rememberSeat } from "./receipts.js";

let previous = null;

/** Does nothing for a spectator, or before the deal. A refusal is left for the audit to tell. */
export function keepDisputesReceipt(api, view) {
  if (!view.round || (view.seat === null && !savedSeat(view.id))) return null;
  const ready = Promise.allSettled([previous]);
  return (previous = ready.then(() => fetchAndCheck(api, view)).catch(unlessRefused));
}

const unlessRefused = (error) => (error instanceof Problem ? null : Promise.reject(error));

/** `complaint` is what was sent, and `opened` the server's answer. */
export async function keepOwnDispute(api, view, complaint, opened) {
  await rememberSeat(api, view);
  // Without the salt that it is owed, the seat could not tell if its words were kept.
  const salt = isHex(opened.salt, 32) ? opened.salt : "00";
  // The server may grant no pause.
  const own = { ...opened, ...complaint, pause: opened.pause, seat: view.seat, salt };
  addToDocket(view.id, [shownDispute(own)]);
  keepDisputesReceipt(api, view);
}

/** What was shown first stands. */
function addToDocket(table, shown, { looks = [], closing } = {}) {
  const docket = savedSeat(table).docket ?? { disputes: [], looks: summaryOfLooks([]) };
  const byId = new Map(shown.map((each) => [each.id, each]));
  for (const each of docket.disputes) byId.set(each.id, { ...byId.get(each.id), ...each });
  const added = {
    disputes: [...byId.values()],
    looks: changeToLooks(docket, looks) ? docket.looks : summaryOfLooks(looks),
    closing: docket.closing ?? shownClosing(closing),
  };
  updateSeat(table, { docket: added });
  return added;
}

async function fetchAndCheck(api, view) {
  const { id } = view;
  const path = `tables/${id}/disputes`;
  await rememberSeat(api, view);
  // Each of these is read before the next is asked for, so each must have all of the one before.
  const earlier = (await keptEvidence(id)).disputesReceipts.map(docketOfReceipt);
  const shown = await api.get(path);
  const docket = addToDocket(
    id,
    shown.disputes.map((each) => shownDispute(each)),
    shown,
  );
  const receipt = await api.get(`${path}/receipt`);
  if (!isWellFormed(receipt) || !(await isGenuine(api, id, "disputes", receipt))) {
    return rememberFalse(id);
  }
  await saveEvidence(id, receipt);

  const { disputes } = docketOfReceipt(receipt);
  const { looks } = receipt.looks.count > shown.looks.length ? await api.get(path) : shown;
  const changes = [
    lackOfReceipt(docket, receipt),
    ...earlier.map((each) => changeToDisputes(each, disputes)),
    ...earlier.map((each) => changeToClosing(each, receipt.closing)),
    ...[docket, receipt, ...earlier].map((each) => changeToLooks(each, looks)),
  ];
  if (changes.some(Boolean)) rememberFalse(id);
}

const isWellFormed = (receipt) =>
  Number.isInteger(receipt?.looks?.count) &&
  Array.isArray(receipt.disputes) &&
  receipt.disputes.every(Boolean);

function rememberFalse(table) {
  if (savedSeat(table).hasFalseDisputesReceipt) return;
  updateSeat(table, { hasFalseDisputesReceipt: true });
  showError(`${FALSE_DISPUTES_RECEIPT} ${say("Audit this game.", "Audita esta partida.")}`);
}
