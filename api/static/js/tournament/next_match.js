// Your next match: against whom, and either the way to its table or what it waits for.

import { playerApi } from "../club/parts.js";
import { countdown } from "../countdown.js";
import { actionButton, h } from "../dom.js";
import { formatList, say } from "../i18n.js";
import { prepareJoin } from "../seat/joining.js";
import { savedPlayer } from "../storage.js";
import { gamesWon } from "./match_card.js";
import { ENTRY_STATUSES, entryName, playerNames, slotName, stageName } from "./words.js";

export async function sitDown(signal, match) {
  const view = await playerApi(signal).get(`tables/${match.tables.at(-1)}`);
  const kept = view.seats.find(({ kept, reserved }) => kept && reserved === savedPlayer().id);
  if (kept && view.status === "waiting") await prepareJoin(view, { seat: kept.seat });
  location.hash = `#/table/${view.id}`;
}

export function checkInNote({ check_in_until: until }) {
  return h(
    "p.check-in",
    say("Time left to sit down: ", "Tiempo para sentarse: "),
    countdown(until),
    h(
      "small",
      say(
        "A side that is not all seated by then loses the match.",
        "El bando que no esté sentado al completo pierde el encuentro.",
      ),
    ),
  );
}

export function gameNumber({ best_of, own_entry }, match) {
  if (best_of === 1) return null;
  const [own, played] = [
    gamesWon(match, own_entry),
    match.games.filter(({ counts }) => counts).length,
  ];
  const number = say(`Game ${played + 1} of ${best_of}`, `Partida ${played + 1} de ${best_of}`);
  return played ? `${number} (${own}–${played - own})` : number;
}

/** For somebody who plays in a tournament that is under way. */
export function nextMatchPanel(signal, tournament) {
  const { next_match: match, own_entry: own } = tournament;
  const title = say("Your next match", "Tu próximo encuentro");
  if (!match)
    return h(
      "section.next-match.panel.stack",
      h("h2", entryName(tournament, own)),
      h("p", whyNoMatch(tournament)),
    );
  const rival = tournament.entryById.get(match.entries.find((each) => each !== own));
  const players = rival && formatList(playerNames(rival));
  const name = rival?.name ?? slotName(match.slots.find(({ entry }) => entry !== own));
  const stage = [stageName(tournament, match), gameNumber(tournament, match)];
  return h(
    "section.next-match.panel.stack",
    h("h2", title, h("small", stage.filter(Boolean).join(" · "))),
    h(
      "p.rival",
      { role: "status" },
      say("Against ", "Contra "),
      h("b", name),
      players && players !== name && h("small", players),
    ),
    wayIn(signal, match, rival),
  );
}

function wayIn(signal, match, rival) {
  if (match.state === "check_in") {
    return [
      checkInNote(match),
      actionButton(say("Sit down", "Sentarme"), () => sitDown(signal, match), "button.main.large"),
    ];
  }
  if (match.state === "playing") {
    return h(
      "p",
      h(
        "a.button.main",
        { href: `#/table/${match.tables.at(-1)}` },
        say("Back to your game", "Volver a tu partida"),
      ),
    );
  }
  return h(
    "p",
    rival
      ? say(
          "The table opens by itself once both sides are free, and you will be told.",
          "La mesa se abre sola cuando los dos bandos estén libres, y te avisaremos.",
        )
      : say(
          "It waits for an earlier match, or for the ruling on a dispute. You will be told when your table opens.",
          "Espera a un encuentro anterior, o a que se resuelva una reclamación. Te avisaremos cuando se abra tu mesa.",
        ),
  );
}

function whyNoMatch({ entryById, own_entry, format }) {
  const { status, reason } = entryById.get(own_entry);
  if (status in ENTRY_STATUSES) return [ENTRY_STATUSES[status], reason].filter(Boolean).join(": ");
  const none = say("You have no match to play now.", "Ahora no tienes ningún encuentro por jugar.");
  const more = {
    groups: say(
      "If you go on to a round of the knockout, you will be told.",
      "Si pasas a una ronda de la eliminatoria, te avisaremos.",
    ),
    knockout: say("The bracket shows how it stands.", "El cuadro muestra cómo va el torneo."),
    round_robin: say(
      "The others have yet to finish theirs.",
      "Faltan por terminar los de los demás.",
    ),
  };
  return `${none} ${more[format]}`;
}
