// A table's terms, in a line.

import { GAMES } from "./games/index.js";
import { RULES, duration, pointCount, say } from "./i18n.js";

export function goalOf({ target, rounds }) {
  if (target) return say(`to ${pointCount(target)}`, `a ${pointCount(target)}`);
  if (rounds === "open") return say("until somebody stops", "hasta que alguien pare");
  return rounds === 1 ? say("one round", "una mano") : say(`${rounds} rounds`, `${rounds} manos`);
}

/** What somebody wants to know before sitting down, from a view or a row of the open list. */
export function termsOf(table) {
  const time = table.turn_seconds && duration(table.turn_seconds);
  const unrated = !table.private && say("not rated", "no puntuable");
  return [
    RULES[table.rules],
    GAMES[table.game].lengths && goalOf(table.options),
    time ? say(`${time} a turn`, `${time} por turno`) : say("no clock", "sin reloj"),
    table.options?.pica_pica && "pica-pica",
    table.rated ? say("rated", "puntuable") : unrated,
    table.club
      ? say("for members", "para socios")
      : table.private && say("by invitation", "con invitación"),
  ]
    .filter(Boolean)
    .join(" · ");
}
