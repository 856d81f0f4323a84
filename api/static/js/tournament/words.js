// The words for a tournament's terms, stages and entries.

import { GAMES } from "../games/index.js";
import { formatList, say } from "../i18n.js";
import { termsOf } from "../options.js";

export const FORMATS = {
  knockout: say("Knockout", "Eliminatoria"),
  groups: say("Groups, then a knockout", "Grupos y eliminatoria"),
  round_robin: say("All play all", "Liga"),
};

export const STATUSES = {
  open: say("Entries open", "Inscripción abierta"),
  playing: say("Under way", "En juego"),
  finished: say("Finished", "Terminado"),
  cancelled: say("Cancelled", "Cancelado"),
};

export const ENTRY_STATUSES = {
  declined: say("Declined", "Inscripción rechazada"),
  withdrawn: say("Withdrawn", "Retirada"),
  disqualified: say("Disqualified", "Descalificación"),
  left_out: say("Left out of the draw", "Fuera del sorteo"),
};

const SIZES = [say("Singles", "Individual"), say("Pairs", "Parejas"), say("Trios", "Tríos")];
const LAST_ROUNDS = [
  "Final",
  say("Semi-finals", "Semifinales"),
  say("Quarter-finals", "Cuartos de final"),
  say("Last 16", "Octavos de final"),
];

export const sizeName = (size) => SIZES[size - 1] ?? say(`Teams of ${size}`, `Equipos de ${size}`);
export const groupName = (number) => say(`Group ${number}`, `Grupo ${number}`);
/** The id as it stands would read as a score. */
export const matchNumber = (id) => `#${id.replace("-", ".")}`;
export const roundNumber = (round) => say(`Round ${round}`, `Ronda ${round}`);

export function entryCount(count) {
  return count === 1
    ? say("1 entry", "1 inscripción")
    : say(`${count} entries`, `${count} inscripciones`);
}

export function bestOf(games) {
  return games === 1
    ? say("One game", "A una partida")
    : say(`Best of ${games}`, `Al mejor de ${games}`);
}

export function tournamentTerms({ table, entry_size, format, best_of }) {
  const game = termsOf({ ...table, private: false });
  return [
    GAMES[table.game].title,
    sizeName(entry_size),
    FORMATS[format],
    bestOf(best_of),
    game,
  ].join(" · ");
}

export function stageName({ rounds, format }, { round, group }) {
  if (!group) return LAST_ROUNDS[rounds - round] ?? roundNumber(round);
  return format === "groups" ? `${groupName(group)} · ${roundNumber(round)}` : roundNumber(round);
}

export function entryName({ entryById }, id) {
  return entryById.get(id)?.name ?? say(`Entry ${id}`, `Inscripción ${id}`);
}

export const SOMEBODY = say("A former member", "Un antiguo socio");

export const playerNames = (entry) => entry.player_names.map((name) => name ?? SOMEBODY);

export function unconfirmedNames(entry) {
  return formatList(
    playerNames(entry).filter((_, at) => entry.unconfirmed.includes(entry.players[at])),
  );
}

/** Who will fill a side of a knockout's match. */
export function slotName({ winner_of, group, place }) {
  if (winner_of) return `${say("Winner of", "Ganador del")} ${matchNumber(winner_of)}`;
  return say(`No. ${place} of group ${group}`, `${place}.º del grupo ${group}`);
}
