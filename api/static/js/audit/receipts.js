// Checks a record against what this browser saw and sent at the table.

import { say } from "../i18n.js";
import { canonical } from "./hashing.js";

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

// By game, the defaults of options that records and seats saved by 1.0.0 and 1.1.0 may lack.
const OPTION_DEFAULTS = { truco: { malas: 15, signals: false } };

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

/** The first thing that the record contradicts, in a sentence; or null. */
export function findMismatch({ table, events }, seat, receipts) {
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
  if (term) {
    return say(
      `The record's "${term}" is not what you saw on joining.`,
      `El campo «${term}» del acta no es el que viste al sentarte.`,
    );
  }
  const seq = seat.falseReceipt ?? receipts.find((each) => !isInRecord(events, each))?.seq;
  if (seq !== undefined) {
    return say(
      `At event ${seq} the record does not have what you sent.`,
      `En el evento ${seq} el acta no tiene lo que enviaste.`,
    );
  }
  // A player who sat down from another device chose the entropy there.
  return !seat.entropy || isEntropyUsed(events, seat, receipts)
    ? null
    : say("Your entropy was left out of the deals.", "Tu entropía quedó fuera de los repartos.");
}

function isInRecord(events, { seq, hash, seat, sent }) {
  const last = events[seq - 1];
  const first = events[last?.command - 1];
  const recorded = ACTION_OF_EVENT[first?.type]?.(first.data);
  return (
    last?.hash === hash && recorded && first.data.seat === seat && isSameAction(sent, recorded)
  );
}

function isEntropyUsed(events, { entropy }, receipts) {
  const join = events.findLast(
    ({ type, data }) => type === "seat_taken" && data.entropy === entropy,
  );
  const freed = events.find(
    ({ type, seq, data }) =>
      type === "seat_freed" && seq > join?.seq && data.seat === join.data.seat,
  );
  return join && (!freed || receipts.some(({ seq }) => seq === freed.seq));
}
