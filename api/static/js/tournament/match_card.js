// One match: its sides, how it stands, and a link to each of its games.

import { isOrganiser } from "../club/parts.js";
import { countdown } from "../countdown.js";
import { button, h } from "../dom.js";
import { say } from "../i18n.js";
import { formatScores } from "../scores.js";
import { askForResult } from "./decisions.js";
import { entryName, matchNumber, slotName } from "./words.js";

export const UNCOUNTED = {
  drawn: say("Drawn", "Empate"),
  annulled: say("Annulled", "Anulada"),
  abandoned: say("Closed", "Cerrada"),
};

export function gamesWon({ games }, entry) {
  return games.filter(({ counts, winner }) => counts && winner === entry).length;
}

/** `desk` has the `tournament`, and sends the requests that change it. */
export function matchCard(desk, match) {
  const { tournament } = desk;
  const sides = match.slots.length ? match.slots : match.entries.map((entry) => ({ entry }));
  const maySet =
    isOrganiser(tournament) && tournament.status !== "cancelled" && match.entries.length === 2;
  return h(
    "article.match",
    { "data-key": match.id, classes: { own: match.entries.includes(tournament.own_entry) } },
    sides.map((slot) => side(tournament, match, slot)),
    notes(tournament, match),
    h(
      "div.games-of",
      h("small", matchNumber(match.id)),
      match.games.map((game) => gameLink(match, game)),
      maySet &&
        button(
          say("Set result", "Fijar resultado"),
          () => askForResult(desk, match),
          "button.quiet",
        ),
    ),
  );
}

function side(tournament, match, slot) {
  const { entry } = slot;
  const isWinner = Boolean(entry) && entry === match.winner;
  const isScored =
    entry && match.games.some(({ counts, ending }) => counts && ending !== "no_show");
  const unknown = () => (match.decision ? say("Nobody", "Nadie") : slotName(slot));
  return h(
    "p.side",
    { classes: { won: isWinner, empty: !entry } },
    h("span", entry ? entryName(tournament, entry) : unknown()),
    isWinner && h("span", { role: "img", "aria-label": say("wins", "gana") }, "✓"),
    isScored && h("b", gamesWon(match, entry)),
  );
}

export function decisionInWords({ decision, winner, reason, own_match }) {
  const by = own_match
    ? say("Set by an organiser who plays in it", "Fijado por un organizador que lo juega")
    : say("Set by an organiser", "Fijado por un organizador");
  return {
    walkover: winner
      ? say("Walkover", "Por incomparecencia")
      : say("Both lose by walkover", "Pierden los dos por incomparecencia"),
    bye: say("Bye", "Sin rival"),
    organiser: [by, reason].filter(Boolean).join(": "),
  }[decision];
}

export function correctionInWords(tournament, { winner }) {
  const name = winner && entryName(tournament, winner);
  return name
    ? say(
        `After a late ruling, the games give it to ${name}. An organiser decides.`,
        `Tras una resolución tardía, las partidas se lo dan a ${name}. Decide un organizador.`,
      )
    : say(
        "After a late ruling, the games give it to nobody. An organiser decides.",
        "Tras una resolución tardía, las partidas no se lo dan a nadie. Decide un organizador.",
      );
}

function notes(tournament, match) {
  const { state, correction, check_in_until } = match;
  const decision = decisionInWords(match);
  return [
    decision && h("small.note", decision),
    state === "check_in" &&
      h("small.note", say("Sitting down: ", "Sentándose: "), countdown(check_in_until)),
    state === "cancelled" && h("small.note", say("Cancelled", "Cancelado")),
    state === "held" &&
      h(
        "small.note.pending",
        say("Held until a dispute is ruled on", "En espera de una reclamación"),
      ),
    correction && h("small.note.pending", correctionInWords(tournament, correction)),
  ];
}

/** Its scores are in the order of the match's sides, which change places at each game. */
function gameLink(match, { table, sides, scores, ending, counts, corrected }) {
  const link = (screen, label) =>
    h("a", { href: `#/${screen}/${table}`, "data-key": table }, label);
  if (!ending) return link("table", say("Watch", "Mirar"));
  if (ending === "no_show") return null;
  const score = formatScores(sides[0] === match.entries[0] ? scores : scores.toReversed());
  const remark = UNCOUNTED[ending] ?? (!counts && say("does not count", "no cuenta"));
  const how =
    ending === "resignation"
      ? say("resigned", "rendición")
      : (corrected || ending === "awarded") && say("by a ruling", "por resolución");
  return link(
    ending === "abandoned" ? "table" : "replay",
    remark || how ? `${score} (${(remark || how).toLowerCase()})` : score,
  );
}
