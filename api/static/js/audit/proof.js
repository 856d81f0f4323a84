// The checks that the browser makes by itself, in the shape of the server's.

import { say } from "../words.js";
import { Dealer } from "./dealing.js";
import { canonical, canonicalBytes, fromHex, hmac, joined, sha256, toHex } from "./hashing.js";

const holds = (detail) => ({ ok: true, detail });
const fails = (detail, particulars) => ({ ok: false, detail, ...particulars });

/** `receipts` are those that this browser was given at the table. */
export function prove(record, receipts) {
  const checks = { commitment, deal, chain, receipts: matching };
  return Object.entries(checks).map(([name, check]) => {
    try {
      return { name, ...check(record, receipts) };
    } catch {
      // A record can be malformed in more ways than are worth telling apart here.
      const detail = say(
        "The record lacks what this check needs.",
        "Al acta le falta lo que esta prueba necesita.",
      );
      return { name, ...fails(detail) };
    }
  });
}

function secretOf({ events }) {
  const [secret] = events.at(-1).data.secret.match(/^[0-9a-f]{64}$/);
  return fromHex(secret);
}

function commitment(record, receipts) {
  const expected = toHex(sha256(secretOf(record)));
  const promised = [record.events[0].data, ...receipts].map((each) => each.commitment);
  const recorded = promised.find((each) => each !== expected);
  return promised.every((each) => each === expected)
    ? holds(
        say(
          "The secret is the one that the table committed to.",
          "El secreto es aquel al que se comprometió la mesa.",
        ),
      )
    : fails(
        say(
          "The secret does not match the commitment.",
          "El secreto no corresponde al compromiso.",
        ),
        { recorded, expected },
      );
}

function deal(record) {
  const dealer = new Dealer(secretOf(record), record.events[0].data);
  let count = 0;
  for (const [at, event] of record.events.entries()) {
    const fields = dealer.follow(event);
    count += event.type === "cards_dealt";
    for (const [name, expected] of Object.entries(fields ?? {})) {
      const recorded = event.data[name];
      if (canonical(recorded) === canonical(expected)) continue;
      const seq = at + 1;
      const detail = say(
        `Event ${seq} is not what the secret gives.`,
        `El evento ${seq} no es lo que da el secreto.`,
      );
      return fails(detail, { seq, recorded, expected });
    }
  }
  return holds(
    say(
      `Every card follows from the secret. Deals: ${count}.`,
      `Todas las cartas salen del secreto. Repartos: ${count}.`,
    ),
  );
}

function chain(record) {
  const secret = secretOf(record);
  let head = new Uint8Array(32);
  for (const [at, { hash, ...event }] of record.events.entries()) {
    const seq = at + 1;
    head = sha256(joined(head, hmac(secret, canonicalBytes(["salt", seq])), canonicalBytes(event)));
    if (toHex(head) !== hash) {
      return fails(
        say(`Event ${seq} does not match its hash.`, `El evento ${seq} no corresponde a su hash.`),
        { seq },
      );
    }
  }
  return holds(say("Every event matches its hash.", "Cada evento corresponde a su hash."));
}

/** Above all, that the entropy in the deals is the entropy that this browser sent. */
function matching({ events }, receipts) {
  if (!receipts.length) {
    const detail = say(
      "This browser holds none for the table.",
      "Este navegador no tiene ninguno de esta mesa.",
    );
    return { ok: null, detail };
  }
  const isKept = ({ seq, hash, seat, sent }) => {
    const last = events[seq - 1];
    const first = events[last?.command - 1];
    const isSent =
      sent.type !== "join" || (first?.type === "seat_taken" && first.data.entropy === sent.entropy);
    return last?.hash === hash && first?.data.seat === seat && isSent;
  };
  const { seq } = receipts.find((receipt) => !isKept(receipt)) ?? {};
  const count = receipts.length;
  return seq
    ? fails(
        say(
          `The record contradicts your receipt for event ${seq}.`,
          `El acta contradice tu recibo del evento ${seq}.`,
        ),
        { seq },
      )
    : holds(
        say(
          `The record has your entropy and your receipts' hashes. Receipts: ${count}.`,
          `El acta tiene tu entropía y los hashes de tus recibos. Recibos: ${count}.`,
        ),
      );
}
