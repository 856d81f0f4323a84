// The end of an audit: what this browser has proved, and what is only the server's word.

import { h } from "../dom.js";
import { formatList, nameOf, say } from "../i18n.js";
import { seatingOf } from "./people.js";
import { isInRecord } from "./receipts.js";

// A failure of one of these checks is at the very event that is wrong.
const EXACT = ["deal", "chain"];

/** Where a history that fails goes wrong, in a sentence; or null if no event is at fault. */
export function departureOf({ record, receipts }, checks) {
  const [first] = checks
    .filter(({ ok, seq }) => ok === false && seq)
    .sort((one, other) => one.seq - other.seq);
  if (!first) return null;
  const { name, seq } = first;
  // A receipt's hash covers all before it, so the change lies after the last one that matches.
  const agreed = receipts.findLast((each) => each.seq < seq && isInRecord(record.events, each));
  const earliest = EXACT.includes(name) ? seq : (agreed?.seq ?? 0) + 1;
  return earliest === seq
    ? say(`The history departs at event ${seq}.`, `El historial se aparta en el evento ${seq}.`)
    : say(
        `The history departs between events ${earliest} and ${seq}.`,
        `El historial se aparta entre los eventos ${earliest} y ${seq}.`,
      );
}

/** `checks` are the browser's own, and `doubts` any sentences that keep it from a clean pass. */
export function conclusionPanel(evidence, checks, doubts, hasFailed) {
  const passes = (name) => checks.some((each) => each.name === name && each.ok);
  const nothing = say("Nothing, since a check failed.", "Nada, porque falla una prueba.");
  const rest = say("All else in the file.", "Todo lo demás del archivo.");
  const list = (selector, sentences) =>
    h(
      selector,
      sentences.filter(Boolean).map((each) => h("li", each)),
    );
  return h(
    "section.panel.conclusion",
    h("h2", say("Proved", "Probado")),
    list("ul.bullets.proved", hasFailed ? [nothing] : proved(evidence, passes)),
    h("h2", say("Only the server's word", "Solo palabra del servidor")),
    list("ul.bullets.doubts", doubts),
    list("ul.bullets.word", hasFailed ? [rest] : serversWord(evidence, passes)),
  );
}

function proved({ receipts }, passes) {
  const seq = receipts.at(-1)?.seq;
  return [
    say(
      "Every card follows from a secret that was fixed at the start.",
      "Todas las cartas salen de un secreto fijado al principio.",
    ),
    seq &&
      say(
        `Up to event ${seq}, this is the history that your receipts are for.`,
        `Hasta el evento ${seq}, este es el historial de tus recibos.`,
      ),
    passes("signatures") &&
      say(
        "Each move of a seat with a key was signed with that key.",
        "Cada jugada de un asiento con clave se firmó con esa clave.",
      ),
    passes("disputes") &&
      say(
        "No dispute, finding, ruling or look in your receipts has been dropped or altered.",
        "No se ha suprimido ni alterado ninguna reclamación, informe, resolución o consulta de tus recibos.",
      ),
  ];
}

function serversWord({ record, file, seat, receipts }, passes) {
  const { events } = record;
  const seating = seatingOf(record, file?.names);
  const keys = new Map();
  for (const { type, data } of events) {
    if (type === "seat_taken") keys.set(data.seat, data.key);
    if (type === "seat_freed") keys.delete(data.seat);
  }
  const others = [...keys.keys()].filter((each) => each !== receipts.at(-1)?.seat);
  const names = (hasKey) =>
    formatList(
      others
        .filter((each) => Boolean(keys.get(each)) === hasKey)
        .map((each) => nameOf(seating, each)),
    );
  const [signing, unsigning] = [names(true), names(false)];
  const seq = receipts.at(-1)?.seq;
  return [
    say(
      "That every move and point follows the rules. To check that yourself, download the case file and run tapete audit.",
      "Que cada jugada y cada punto siguen las reglas. Para comprobarlo tú, descarga el expediente y usa tapete audit.",
    ),
    unsigning &&
      say(`The moves of ${unsigning}, with no key.`, `Las jugadas de ${unsigning}, sin clave.`),
    signing &&
      say(
        `Whose keys signed for ${signing}. Each can check that on their own device.`,
        `De quién son las claves que firmaron por ${signing}. Cada cual puede comprobarlo en su dispositivo.`,
      ),
    !seq &&
      say(
        "That this is the history that the players saw.",
        "Que este es el historial que vieron los jugadores.",
      ),
    seq < events.length &&
      say(
        `That no move after event ${seq} was dropped or, unless it is signed, made up.`,
        `Que tras el evento ${seq} no se suprimió ninguna jugada, ni se inventó una sin firma.`,
      ),
    passes("disputes")
      ? say(
          "Any dispute, ruling or look that was changed before this browser heard of it.",
          "Toda reclamación, resolución o consulta cambiada antes de que este navegador supiera de ella.",
        )
      : say(
          "That no dispute, ruling or look was dropped or altered.",
          "Que no se suprimió ni alteró ninguna reclamación, resolución o consulta.",
        ),
    !seat && say("Whose key signed the file.", "De quién es la clave que firmó el archivo."),
    say(
      "Names, times and a finding's sentences, what a bot, the clock or the host did, and that the operator told nobody the cards.",
      "Los nombres, las horas y las frases de un informe, lo que hicieron los bots, el reloj o el anfitrión, y que el operador no reveló las cartas.",
    ),
  ];
}
