// Checks a record against what this browser saw and sent at the table.

import { say } from "../i18n.js";
import { canonical } from "./hashing.js";
import { NO_SEAT, failed, inDoubt, passed } from "./results.js";

// The action that a command's first event records, as listed in docs/auditor/record.md.
const ACTION_OF_EVENT = {
  seat_taken: ({ name, entropy, key }) => ({ type: "join", name, entropy, key }),
  key_registered: ({ key }) => ({ type: "key", key }),
  seat_freed: () => ({ type: "leave" }),
  seat_left: () => ({ type: "leave" }),
  seat_resumed: () => ({ type: "resume" }),
  resigned: () => ({ type: "resign" }),
  card_played: ({ card }) => ({ type: "play", card }),
  card_laid: ({ card }) => ({ type: "play", card }),
  cards_captured: ({ card, take }) => ({ type: "play", card, take }),
  continued: () => ({ type: "continue" }),
  stopped: () => ({ type: "stop" }),
  trump_exchanged: ({ card }) => ({ type: "exchange", card }),
  called: ({ call }) => ({ type: "call", call }),
  accepted: () => ({ type: "accept" }),
  declined: () => ({ type: "decline" }),
  sign_made: ({ sign }) => ({ type: "signal", sign }),
  folded: () => ({ type: "fold" }),
  card_drawn: ({ position }) => ({ type: "draw", position }),
  pair_discarded: ({ cards }) => ({ type: "discard", cards }),
  card_moved: ({ origin, to }) => ({ type: "move", from: origin, to }),
  hand_shuffled: () => ({ type: "shuffle" }),
};

export const sentBy = (event) => ACTION_OF_EVENT[event?.type]?.(event.data);

// By game, the defaults of options that records and seats saved by 1.0.0 and 1.1.0 may lack.
const OPTION_DEFAULTS = { truco: { malas: 15, signals: false, pica_pica: false } };

/** Everything besides the secret and the entropy on which the deals depend. */
export function termsOf({ id, game, seats, options }) {
  return { table: id, game, seats: seats.length, options, bots: seats.map(({ bot }) => bot) };
}

/** Cards may be listed in any order, and an empty list may be left out. */
export function isSameAction(one, other) {
  const normalized = (value) => canonical(Array.isArray(value) ? value.toSorted() : (value ?? []));
  return Object.keys({ ...one, ...other }).every(
    (key) => normalized(one[key]) === normalized(other[key]),
  );
}

export function receipts({ record, seat, receipts: kept }) {
  if (!seat) return NO_SEAT;
  return (
    changedTerm(record, seat) ??
    falseReceipt(seat) ??
    contradictedReceipt(record, kept) ??
    lostEntropy(record, seat, kept) ??
    passed(
      say(
        `The record has all that this browser saw of the terms, and all that it sent. Receipts: ${kept.length}.`,
        `El acta tiene las condiciones que vio este navegador y todo lo que envió. Recibos: ${kept.length}.`,
      ),
    )
  );
}

function changedTerm({ table, events }, seat) {
  // A bot that the host seated counts among the terms only if it was there to be seen.
  const bots = [...events[0].data.bots];
  for (const { type, data } of events) {
    if (type === "bot_seated" && seat.terms.bots?.[data.seat]) bots[data.seat] = data.level;
  }
  const created = { ...events[0].data, table, bots };
  const whole = (terms, name) =>
    canonical(
      name === "options" ? { ...OPTION_DEFAULTS[terms.game], ...terms.options } : terms[name],
    );
  const term = Object.keys(seat.terms).find(
    (name) => whole(seat.terms, name) !== whole(created, name),
  );
  if (!term) return null;
  const detail = say(
    `The record's "${term}" is not what you saw on joining.`,
    `El campo «${term}» del acta no es el que viste al sentarte.`,
  );
  return failed(detail, { seq: 1 });
}

export function falseReceipt({ falseReceipt: seq }) {
  if (seq === undefined) return null;
  const detail = say(
    `The server's receipt at event ${seq} was not for what you sent.`,
    `El recibo del servidor en el evento ${seq} no era de lo que enviaste.`,
  );
  return failed(detail, { seq });
}

function contradictedReceipt({ events }, kept) {
  const seq = kept.find((each) => !isInRecord(events, each))?.seq;
  if (seq === undefined) return null;
  const detail = say(
    `At event ${seq} the record is not what your receipt says.`,
    `En el evento ${seq} el acta no es lo que dice tu recibo.`,
  );
  return failed(detail, { seq });
}

export function isInRecord(events, { seq, hash, seat, sent }) {
  const last = events[seq - 1];
  const first = events[last?.command - 1];
  const recorded = first?.actor === "seat" && sentBy(first);
  return (
    last?.hash === hash && recorded && first.data.seat === seat && isSameAction(sent, recorded)
  );
}

function lostEntropy({ events }, { entropy, isPlayer }, kept) {
  // A player who sat down from another device chose the entropy there.
  if (!entropy) return null;
  const join = events.findLast(
    ({ type, data }) => type === "seat_taken" && data.entropy === entropy,
  );
  const freed = events.find(
    ({ type, seq, data }) =>
      type === "seat_freed" && seq > join?.seq && data.seat === join.data.seat,
  );
  // A leave that was sent from another device is signed, which the signatures check sees to.
  const hasLeft =
    (freed?.actor === "seat" && join.data.key) || kept.some(({ seq }) => seq === freed?.seq);
  if (join && (!freed || hasLeft)) return null;
  // A host may free a seat. A guest who then plays on was never told of it.
  if (freed?.actor === "table" && (isPlayer || kept.every(({ seq }) => seq < freed.seq))) {
    return inDoubt(
      say(
        `The host or the operator freed your seat at event ${freed.seq}, and this browser did not take it again.`,
        `El anfitrión o el operador liberó tu asiento en el evento ${freed.seq}, y este navegador no volvió a ocuparlo.`,
      ),
    );
  }
  const detail = say(
    "Your entropy was left out of the deals.",
    "Tu entropía quedó fuera de los repartos.",
  );
  return failed(detail, { seq: freed?.seq });
}
