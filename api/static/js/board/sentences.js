// Which events are told in words, and how a table's end is put.

import { whoActed } from "../disputes/who.js";
import { GAMES } from "../games/index.js";
import { formatList, hasTeams, say, sideName } from "../i18n.js";

// These events get no sentence, since the lobby or the board shows them.
const UNTOLD = [
  ...["table_created", "seat_taken", "seat_freed", "seat_reserved", "seat_declined", "bot_seated"],
  ...["cards_dealt", "stock_drawn", "turn_passed", "table_closed", "round_ended"],
];

// Longer names are cut short, since a phone has no room for them in a sentence.
const LONGEST_NAME = 16;
const LONGEST_NOTE = 90;

const UNPLAYED = {
  abandoned: say("The table was abandoned", "La mesa se abandonó"),
  cancelled: say("The table was cancelled", "La mesa se canceló"),
  annulled: say("The game was annulled", "La partida se anuló"),
};

/** Whether an event names the game's result, which a ruling or a forfeit may replace. */
export const isResult = ({ type }) => type === "game_ended" || type === "remedy_applied";

/** The table has little room, so it leaves out what a reason for points says again. */
export function toldIn(view, events) {
  const scoredAt = events.findLastIndex(({ type }) => type === "points_scored");
  const isRepeated = ({ type, actor }, at) =>
    at < scoredAt && actor !== "clock" && GAMES[view.game].toldByReasons?.includes(type);
  return loggedIn(
    view,
    events.filter((event, at) => !isRepeated(event, at)),
  );
}

export function loggedIn(view, events) {
  const untold = [...UNTOLD, ...(GAMES[view.game].untold ?? [])];
  const isReplaced = (event) => isResult(event) && (view.ruling || view.forfeited?.length);
  return events.filter((each) => each.tie || !(untold.includes(each.type) || isReplaced(each)));
}

export function sentenceOf(view, event) {
  const detail = GAMES[view.game].detail?.(event);
  return detail ? `${event.sentence}: ${detail}` : (event.tie ?? event.sentence);
}

/** A long note is cut short. The audit screen has the whole of it. */
const cutShort = (note) => (note.length > LONGEST_NOTE ? `${note.slice(0, LONGEST_NOTE)}…` : note);

export const withNote = (sentence, note) => (note ? `${sentence}. ${cutShort(note)}` : sentence);

/** Why a table has the result that a ruling gave it. */
export function reasonFor(ruling) {
  const why = ruling.by
    ? `${whoActed(ruling)} ${say("ruled", "resolvió")}`
    : say("By the operator's ruling", "Por resolución del operador");
  return `${why}: ${cutShort(ruling.note)}`;
}

export const ruledResult = (view) =>
  `${outcomeOf({ ...view, seat: null })}. ${reasonFor(view.ruling)}`;

/** The text with each long name cut short, as it is on its seat. */
export function withShortNames({ seats }, text) {
  const names = seats.map(({ name }) => name ?? "").sort((one, other) => other.length - one.length);
  return names.reduce((cut, name) => cut.replaceAll(name, () => shorten(name)), text);
}

function shorten(name) {
  const letters = [...new Intl.Segmenter().segment(name)].map(({ segment }) => segment);
  if (letters.length <= LONGEST_NAME) return name;
  const start = letters.slice(0, LONGEST_NAME - 3).join("");
  return `${start.trimEnd()}…`;
}

/** How a table ended, in words, from its view or its listing. */
export function outcomeOf(view) {
  const { winners, forfeited, ending } = view;
  if (forfeited?.length) {
    if (!winners.length) return say("Nobody wins: all forfeited", "Nadie gana: todos abandonaron");
    const names = formatList(forfeited.map((side) => sideName(view, side)));
    return `${victoryOf(view)} ${say(`(forfeit by ${names})`, `(abandono de ${names})`)}`;
  }
  if (ending in UNPLAYED) return UNPLAYED[ending];
  return (ending === "played_out" && GAMES[view.game].outcome?.(view)) || victoryOf(view);
}

function victoryOf(view) {
  const { winners, scores, seats, seat } = view;
  if (!winners.length || winners.length === scores.length) return say("A draw", "Empate");
  if (winners.includes(seats[seat]?.side)) {
    return say("You win!", hasTeams(view) ? "¡Gana tu equipo!" : "¡Has ganado!");
  }
  const names = formatList(winners.map((side) => sideName(view, side)));
  return say(`Won by ${names}`, `Victoria de ${names}`);
}
