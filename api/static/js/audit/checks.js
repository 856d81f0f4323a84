// The checks that the browser makes by itself, in the shape of the server's.

import { say } from "../i18n.js";
import { Dealer } from "./dealing.js";
import { disputes } from "./disputes.js";
import { canonical, canonicalBytes, hmac, concat, secretOf, sha256, toHex } from "./hashing.js";
import { receipts } from "./receipts.js";
import { failed, passed } from "./results.js";
import { caseFile, seal } from "./seals.js";
import { signatures } from "./signatures.js";

/**
 * `evidence` has the `record`, any case `file` that holds it, the `serverKeys` of today, this
 * browser's `player` and `ownKeys`, and what `keptEvidence` gives.
 */
export function verify(evidence) {
  const checks = { commitment, deal, chain, seal, receipts, signatures, disputes };
  if (evidence.file) checks.case = caseFile;
  async function run([name, check]) {
    try {
      return { name, ...(await check(evidence)) };
    } catch {
      // A record can be malformed in more ways than are worth telling apart here.
      const detail = say(
        "The record lacks what this check needs.",
        "Al acta le falta lo que esta prueba necesita.",
      );
      return { name, ...failed(detail) };
    }
  }
  return Promise.all(Object.entries(checks).map(run));
}

function commitment({ record, seat }) {
  const expected = toHex(sha256(secretOf(record)));
  const commitments = [record.events[0].data, seat].filter(Boolean).map((each) => each.commitment);
  const recorded = commitments.find((each) => each !== expected);
  return commitments.every((each) => each === expected)
    ? passed(
        say(
          "The secret is the one that the table committed to.",
          "El secreto es aquel al que se comprometió la mesa.",
        ),
      )
    : failed(
        say(
          "The secret does not match the commitment.",
          "El secreto no corresponde al compromiso.",
        ),
        { recorded, expected },
      );
}

function deal({ record }) {
  const dealer = new Dealer(secretOf(record), { ...record.events[0].data, table: record.table });
  let count = 0;
  for (const [at, event] of record.events.entries()) {
    const seq = at + 1;
    if (!dealer.allows(event)) {
      const detail = say(
        `Event ${seq} meddles with a seat's entropy.`,
        `El evento ${seq} manipula la entropía de un asiento.`,
      );
      return failed(detail, { seq });
    }
    const fields = dealer.follow(event);
    count += event.type === "cards_dealt";
    for (const [name, expected] of Object.entries(fields ?? {})) {
      const recorded = event.data[name];
      if (canonical(recorded) === canonical(expected)) continue;
      const detail = say(
        `Event ${seq} is not what the secret gives.`,
        `El evento ${seq} no es lo que da el secreto.`,
      );
      return failed(detail, { seq, recorded, expected });
    }
  }
  return passed(
    say(
      `Every card follows from the secret. Deals: ${count}.`,
      `Todas las cartas salen del secreto. Repartos: ${count}.`,
    ),
  );
}

function chain({ record }) {
  const secret = secretOf(record);
  let head = new Uint8Array(32);
  for (const [at, { hash, ...event }] of record.events.entries()) {
    const seq = at + 1;
    head = sha256(concat(head, hmac(secret, canonicalBytes(["salt", seq])), canonicalBytes(event)));
    if (toHex(head) !== hash) {
      return failed(
        say(`Event ${seq} does not match its hash.`, `El evento ${seq} no corresponde a su hash.`),
        { seq },
      );
    }
  }
  return passed(say("Every event matches its hash.", "Cada evento corresponde a su hash."));
}
