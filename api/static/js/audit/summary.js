// What an arbiter needs of a game: who played, who won, and each ruling and look.

import { closedBy, whoActed } from "../disputes/who.js";
import { GAMES } from "../games/index.js";
import { h } from "../dom.js";
import { formatDate, formatList, nameOf, roundName, say, sideName } from "../i18n.js";
import { seatingOf } from "./people.js";

const NO_WINNER = say("Nobody won.", "No ganó nadie.");

/** `report` is the server's, if it has come. */
export function summaryPanel({ record, file }, report) {
  const { game, rules, seats, options } = record.events[0].data;
  const seating = seatingOf(record, file?.names, options.sides ?? GAMES[game].sides(rules, seats));
  const sides = [...new Set(seating.seats.map(({ side }) => side))];
  const players = sides.map((side) => sideName(seating, side)).join(say(" against ", " contra "));
  const { disputes = [], looks = [], closing } = file ?? {};
  const who = (act) => whoActed(act, file.names?.[act.by] ?? null);
  return h(
    "section.panel.account",
    h("h2", say("What the file says", "Lo que dice el archivo")),
    h("p.players", players),
    h("p.result", h("b", resultOf(seating, record, disputes, report))),
    h(
      "ul.bullets",
      disputes.map((each) => h("li", disputeInWords(seating, each, who))),
      looks.map((each) => h("li", lookInWords(seating, each, who(each)))),
      closing && h("li", `${closedBy(who(closing), formatDate(closing.at))}.`),
    ),
  );
}

function resultOf(seating, { events }, disputes, report) {
  const wonBy = (sides) => {
    const names = formatList(sides.map((side) => sideName(seating, side)));
    return sides.length ? say(`Won by ${names}.`, `Victoria de ${names}.`) : NO_WINNER;
  };
  const [ruled] = disputes
    .filter(({ ruling }) => ruling?.remedy)
    .sort((one, other) => isLater(other.ruling, one.ruling));
  if (ruled) {
    const { type, side } = ruled.ruling.remedy;
    const why = say(
      `By the ruling on dispute ${ruled.id}.`,
      `Por la resolución de la reclamación ${ruled.id}.`,
    );
    return `${wonBy(type === "award" ? [side] : [])} ${why}`;
  }
  const [{ data: terms }, { data: closing }] = [events[0], events.at(-1)];
  // In such a game a side that leaves or stalls forfeits, and only the rules say who stalled.
  if (
    (terms.rated || terms.tournament) &&
    (closing.reason === "idle" || events.some(({ type }) => type === "seat_left"))
  ) {
    const word = say("That is the server's word.", "Es palabra del servidor.");
    return report?.outcome && `${wonBy(report.outcome.winners)} ${word}`;
  }
  const winners = events.findLast(({ type }) => type === "game_ended")?.data.winners ?? [];
  const isDraw = seating.seats.every(({ side }) => winners.includes(side));
  return isDraw ? say("A draw.", "Empate.") : wonBy(winners);
}

// A ruling in version 1 of the case file has no number.
const isLater = (one, other) => one.number - other.number || one.at.localeCompare(other.at);

function disputeInWords(seating, { id, seat, round, ruling }, who) {
  const heading = `${say("Dispute", "Reclamación")} ${id} (${nameOf(seating, seat)}, ${roundName(round)})`;
  if (!ruling) return `${heading}: ${say("awaits a ruling", "pendiente de resolución")}.`;
  const { outcome, remedy, note } = ruling;
  const name = remedy?.type === "award" && sideName(seating, remedy.side);
  const parts = [
    outcome === "upheld" ? say("upheld", "estimada") : say("rejected", "desestimada"),
    name && say(`the game is awarded to ${name}`, `se da la partida a ${name}`),
    remedy && !name && say("the game is annulled", "se anula la partida"),
  ];
  const author = ruling.by ? `${who(ruling)}: ` : "";
  return `${heading}: ${parts.filter(Boolean).join("; ")}. ${author}${say(`"${note}"`, `«${note}»`)}`;
}

function lookInWords(seating, { at, seq, round, seat = null }, who) {
  const when = `${formatDate(at)}, ${say(`at event ${seq}`, `en el evento ${seq}`)}`;
  if (seat === null) {
    const what = round ? ` (${roundName(round)})` : "";
    return say(
      `${who} looked at all the cards${what}: ${when}.`,
      `${who} miró todas las cartas${what}: ${when}.`,
    );
  }
  const name = nameOf(seating, seat);
  return say(
    `A token that the operator issued held the seat of ${name}, and could see its cards from then on: ${when}.`,
    `Un acceso emitido por el operador ocupó el asiento de ${name}, y pudo ver sus cartas desde entonces: ${when}.`,
  );
}
