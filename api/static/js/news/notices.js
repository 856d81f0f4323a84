// What there is to tell of other tables, in words, the most pressing first.

import { GAMES } from "../games/index.js";
import { formatList, say } from "../i18n.js";
import { savedPlayer } from "../storage.js";
import { entries, tableOnScreen } from "./store.js";

export const HEADLINES = {
  match: say("Sit down for your match", "Siéntate a tu encuentro"),
  turn: say("Your turn", "Te toca"),
  away: say("A bot is playing for you", "Un bot juega por ti"),
  started: say("Your game has started", "Tu partida ha empezado"),
  rematch: say("You are asked to a rematch", "Te piden la revancha"),
  invited: say("You are invited", "Te invitan a jugar"),
  freed: say("Your seat was freed", "Han liberado tu asiento"),
  cancelled: say("Your table was cancelled", "Tu mesa se ha cancelado"),
};
const MATCH_CLOSED = say("Your match's table has closed", "La mesa de tu encuentro se ha cerrado");
const STARTED_AND_DUE = say("Game started, your turn", "Ha empezado y te toca");

/** Bots can wait, so a table with people comes before any without. */
const urgency = ({ kind, names, status }) =>
  Object.keys(HEADLINES).indexOf(kind) + (status === "playing" && !names.length ? 100 : 0);

/** Each has its table's `id`, a `text`, an `href`, and the time `until` which a match waits. */
export function notices() {
  // A table's own screen offers its rematch.
  const isOnScreen = ({ id, kind, rematch_of }) =>
    id === tableOnScreen() || (kind === "rematch" && rematch_of === tableOnScreen());
  return entries()
    .filter(({ kind, game, isDismissed }) => kind in HEADLINES && game in GAMES && !isDismissed)
    .filter((each) => !isOnScreen(each) && (!each.player || each.player === savedPlayer()?.id))
    .sort((one, other) => urgency(one) - urgency(other))
    .map((each) => ({
      id: each.id,
      text: textOf(each),
      href: hrefOf(each),
      until: each.kind === "match" && each.checkInUntil,
    }));
}

function textOf({ kind, game, names, hasJustStarted, tournament }) {
  if (tournament && kind === "cancelled") return MATCH_CLOSED;
  const headline = kind === "turn" && hasJustStarted ? STARTED_AND_DUE : HEADLINES[kind];
  const company = names.length ? ` ${say("with", "con")} ${formatList(names)}` : "";
  return `${headline}: ${GAMES[game].title}${company}`;
}

/** A guest comes to a rematch from the game before. */
function hrefOf({ id, kind, player, rematch_of, tournament }) {
  if (tournament && kind === "cancelled") return `#/tournament/${tournament}`;
  return `#/table/${kind === "rematch" && !player ? rematch_of : id}`;
}
