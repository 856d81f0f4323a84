// The `seal` and `case` checks: that the server signed the record and the case file as they are.

import { say } from "../i18n.js";
import { canVerify, isSigned, keyWithId } from "./ed25519.js";
import { isMistold } from "./findings.js";
import { CANNOT_VERIFY, failed, inDoubt, passed } from "./results.js";

const CASE_FIELDS = [
  ...["format", "version", "table", "at", "record", "signatures", "disputes", "looks", "keys"],
  ...["key_id", "signature"],
];

export function seal(evidence) {
  const {
    table,
    events,
    keys,
    seal: { key_id, signature },
  } = evidence.record;
  const { seq, hash } = events.at(-1);
  return byTheServer(evidence, "seal/1", { table, seq, hash, keys, key_id, signature });
}

export function caseFile(evidence) {
  const { file, record } = evidence;
  if (!isWellFormed(file)) {
    return failed(say("The case file is malformed.", "El expediente está mal formado."));
  }
  const seq = record.events.findIndex((event) => !isCalledFor(event, file.disputes)) + 1;
  if (seq) {
    const detail = say(
      `No dispute or ruling calls for event ${seq}.`,
      `Ninguna reclamación ni resolución justifica el evento ${seq}.`,
    );
    return failed(detail, { seq });
  }
  const id = file.version > 1 && file.disputes.find((each) => isMistold(record, each))?.id;
  if (id) {
    return failed(
      say(
        `The finding on dispute ${id} does not tell its round or its checks as they were.`,
        `El informe de la reclamación ${id} no cuenta su mano o sus pruebas tal como fueron.`,
      ),
    );
  }
  return byTheServer(evidence, `case/${file.version}`, file);
}

async function byTheServer({ seat, serverKeys }, purpose, { signature, ...fields }) {
  if (!(await canVerify())) return CANNOT_VERIFY;
  const key = keyWithId(fields.keys, fields.key_id);
  if (!(await isSigned(key, purpose, fields, signature))) {
    return failed(say("Its signature does not hold.", "Su firma no es válida."));
  }
  if (!seat) {
    return passed(say("It is signed by the key that it names.", "Lo firma la clave que indica."));
  }
  if (seat.keys.includes(key)) {
    return passed(
      say(
        "It is signed by a key that the server had when you sat down.",
        "Lo firma una clave que el servidor tenía cuando te sentaste.",
      ),
    );
  }
  return serverKeys.includes(key)
    ? inDoubt(
        say(
          "The server signed with a key that it did not have when you sat down.",
          "El servidor firmó con una clave que no tenía cuando te sentaste.",
        ),
      )
    : failed(say("Its key is not this server's.", "Su clave no es de este servidor."));
}

function isWellFormed(file) {
  const { format, version, table, record, disputes } = file;
  const later = file.closing?.at ? ["names", "closing"] : ["names"];
  const fields = version === 1 ? CASE_FIELDS : [...CASE_FIELDS, ...later];
  const numbers = disputes.flatMap(({ ruling }) => (ruling ? [ruling.number] : []));
  const follows = ({ id, status, finding, ruling }, at) =>
    id === at + 1 &&
    status === (ruling?.outcome ?? "open") &&
    (!finding || finding.valid === finding.checks.every(({ ok }) => ok !== false));
  return (
    format === "tapete-case" &&
    table === record.table &&
    `${Object.keys(file).sort()}` === `${fields.toSorted()}` &&
    disputes.every(follows) &&
    (version === 1 || (version === 2 && numbers.every((_, at) => numbers.includes(at + 1))))
  );
}

function isCalledFor({ type, data }, disputes) {
  const dispute = disputes[data.dispute - 1];
  const remedy = dispute?.ruling?.remedy;
  if (type === "clock_paused") return dispute?.pause && dispute.seat === data.seat;
  if (type === "clock_resumed") return dispute?.ruling;
  return type !== "remedy_applied" || (remedy && (remedy.side ?? null) === data.side);
}
