// The `signatures` check, as docs/auditor/evidence.md specifies it.

import { formatList, nameOf, say } from "../i18n.js";
import { canVerify, isSigned } from "./ed25519.js";
import { isSamePerson, seatingOf } from "./people.js";
import { isInRecord, sentBy } from "./receipts.js";
import { CANNOT_VERIFY, NO_CASE_FILE, failed, inDoubt, nothingToCheck, passed } from "./results.js";

// A signature outlasts these events, unless its own seat sent them.
const OUTLASTED = new Set([
  ...["seat_taken", "seat_freed", "seat_reserved", "seat_declined", "bot_seated"],
  ...["key_registered", "seat_left", "seat_held", "seat_resumed"],
  ...["deadline_extended", "clock_paused", "clock_resumed"],
  ...["sign_made", "pair_discarded", "seat_safe", "card_moved", "hand_shuffled"],
]);

const MOST_LISTED = 8;

const NOT_YOUR_KEY = say(
  "Your player sat down here without any key that this browser has. Unless that was you on another device, the operator could have played as you.",
  "Tu jugador se sentó aquí sin ninguna clave de este navegador. Si no fuiste tú desde otro dispositivo, el operador pudo jugar por ti.",
);

export async function signatures({ record, file, receipts, player, ownKeys }) {
  const { events } = record;
  const own = receipts.filter((each) => isInRecord(events, each));
  const yours = new Set(own.map(({ seq }) => events[seq - 1].command));
  const unchecked = (!file && NO_CASE_FILE) || (!(await canVerify()) && CANNOT_VERIFY);
  const isSignedBy = unchecked ? () => false : signatureChecker(record, file);
  const { count, unsigned, unproved, seats } = await follow(events, file?.names, yours, isSignedBy);

  const seating = seatingOf(record, file?.names);
  const doubts = unproved.map((each) => doubtInWords(seating, each));
  // With a token that it issued, the operator can sit down as a player with a key of its own.
  const isImpostor = ({ join, joinedAt, chain }) =>
    player &&
    join?.player === player &&
    !yours.has(joinedAt) &&
    !chain.some((key) => ownKeys.includes(key));
  if (seats.some(isImpostor)) doubts.push(NOT_YOUR_KEY);
  if (unchecked && events.some(({ data }) => data.key)) {
    return inDoubt(...unchecked.doubts, ...doubts);
  }
  if (unsigned.length) {
    const [seq] = unsigned;
    const name = nameOf(seating, events[seq - 1].data.seat);
    const detail = say(
      `A move of ${name} lacks the seat's signature. Unsigned events: ${listed(unsigned)}.`,
      `A una jugada de ${name} le falta la firma del asiento. Eventos sin firma: ${listed(unsigned)}.`,
    );
    return failed(detail, { seq });
  }
  if (doubts.length) return inDoubt(...doubts);
  return events.some(({ data }) => data.key)
    ? passed(
        say(
          `Each move of a seat with a key is signed. Signatures: ${count}.`,
          `Cada jugada de un asiento con clave va firmada. Firmas: ${count}.`,
        ),
      )
    : nothingToCheck(say("No seat has a key.", "Ningún asiento tiene clave."));
}

async function follow(events, names, yours, isSignedBy) {
  const [seats, unsigned, unproved] = [new Map(), [], new Map()];
  let [freed, count, lastsFrom] = [[], 0, 1];
  for (const [at, { type, actor, data }] of events.entries()) {
    const seq = at + 1;
    if (!seats.has(data.seat)) seats.set(data.seat, { key: null, proved: [], lastSent: 0 });
    const seat = seats.get(data.seat);
    const isSent = actor === "seat";
    const mustSign = isSent && seat.key && type !== "seat_taken";
    const isSigned =
      mustSign && (await isSignedBy(seat.key, seq, Math.max(lastsFrom, seat.lastSent)));
    const takeKey = (isVouchedFor, doubt) => {
      seat.key = data.key ?? null;
      const isProved = seat.proved.length === 1 && seat.proved[0] === seat.key;
      seat.doubt = isVouchedFor || yours.has(seq) || isProved ? null : doubt;
      if (!seat.doubt) seat.proved = seat.key ? [seat.key] : [];
    };

    if (type === "seat_taken") {
      // `chain` is the key that it joined with, and each that one of those signed for.
      Object.assign(seat, { join: data, joinedAt: seq, chain: [data.key] });
      const isTheirs = ({ join }) => isSamePerson(join, data, names);
      seat.proved = [...new Set(freed.filter(isTheirs).flatMap(({ proved }) => proved))];
      takeKey(!seat.proved.length, "seat_retaken");
      if (!seat.doubt) freed = freed.filter((each) => !isTheirs(each));
    } else if (type === "key_registered") {
      if (isSigned && seat.chain.includes(seat.key)) seat.chain.push(data.key);
      takeKey(isSigned && !seat.doubt, seat.doubt ?? "key_not_vouched_for");
    } else if (mustSign && !isSigned) unsigned.push(seq);
    if (type === "seat_freed" && seat.proved.length) freed.push({ ...seat });

    const isTakenOver = actor === "table" && (type === "seat_held" || type === "seat_left");
    const code = isTakenOver ? "given_to_bot" : isSent && !yours.has(seq) && seat.doubt;
    if (code) {
      const group = `${data.seat} ${code}`;
      if (!unproved.has(group)) unproved.set(group, { seat: data.seat, code, events: [] });
      unproved.get(group).events.push(seq);
    }
    if (isSigned) count += 1;
    if (isSent) seat.lastSent = seq;
    if (!OUTLASTED.has(type)) lastsFrom = seq;
  }
  return { count, unsigned, unproved: [...unproved.values()], seats: [...seats.values()] };
}

/** Its result says if `key` signed command `seq`, for a view of event `earliest` or a later one. */
function signatureChecker({ table, events }, file) {
  const bySeq = new Map(file.signatures.map((each) => [each.seq, each]));
  return (key, seq, earliest) => {
    const { after = seq - 1, signature } = bySeq.get(seq) ?? {};
    if (!(Number.isInteger(after) && earliest <= after && after < seq)) return false;
    const event = events[seq - 1];
    const fields = { table, seat: event.data.seat, sent: sentBy(event) ?? null };
    return isSigned(
      key,
      "command/1",
      { ...fields, seq: after, hash: events[after - 1].hash },
      signature,
    );
  };
}

function doubtInWords(seating, { seat, code, events }) {
  const [name, which] = [nameOf(seating, seat), listed(events)];
  if (code === "given_to_bot") {
    return say(
      `The server gave the seat of ${name} to a bot. That the player was banned or erased is only its word. Events: ${which}.`,
      `El servidor dio a un bot el asiento de ${name}. Que hubo un veto o un borrado es solo palabra suya. Eventos: ${which}.`,
    );
  }
  return code === "seat_retaken"
    ? say(
        `The seat of ${name} was freed and retaken under that name, without its key. The operator could have sent these events: ${which}.`,
        `El asiento de ${name} se liberó y se volvió a ocupar con ese nombre, sin su clave. El operador pudo enviar estos eventos: ${which}.`,
      )
    : say(
        `The seat of ${name} got a key that its earlier key did not sign for. The operator could have sent these events: ${which}.`,
        `El asiento de ${name} recibió una clave que la anterior no avaló. El operador pudo enviar estos eventos: ${which}.`,
      );
}

function listed(numbers) {
  const more = numbers.length - MOST_LISTED;
  const rest = more > 0 ? [say(`${more} more`, `${more} más`)] : [];
  return formatList([...numbers.slice(0, MOST_LISTED).map(String), ...rest]);
}
