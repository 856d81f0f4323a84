// The dialogs in which an organiser decides something, or an entry withdraws.

import { Problem } from "../api.js";
import { openForm } from "../dialog.js";
import { field, h, select } from "../dom.js";
import { say } from "../i18n.js";
import { freeMembers } from "./entering.js";
import { entryCount, entryName, playerNames } from "./words.js";

function reasonField(required = true) {
  return field(
    say("Why (the members can read it)", "Motivo (lo pueden leer los socios)"),
    h("input", {
      name: "reason",
      required,
      maxlength: 500,
      pattern: ".*\\S.*",
      autocomplete: "off",
    }),
  );
}

export function askToStart(desk) {
  const { entries } = desk.tournament;
  const [ready, pending] = ["confirmed", "pending"].map(
    (wanted) => entries.filter(({ status }) => status === wanted).length,
  );
  openForm(
    say("Start the tournament", "Empezar el torneo"),
    say("Draw and start", "Sortear y empezar"),
    () => desk.send("POST", "start"),
    h(
      "p",
      say(
        `Entries close, with ${entryCount(ready)}, and the first tables open at once.`,
        `Se cierra la inscripción, con ${entryCount(ready)}, y las primeras mesas se abren ya.`,
      ),
    ),
    pending > 0 &&
      h(
        "p.caution",
        say(
          `Left out, for not having confirmed: ${entryCount(pending)}.`,
          `Fuera, por no haber confirmado: ${entryCount(pending)}.`,
        ),
      ),
  );
}

export function askToCancel(desk) {
  openForm(
    say("Cancel the tournament", "Cancelar el torneo"),
    say("Cancel it, for good", "Cancelarlo, sin vuelta atrás"),
    (values) => desk.send("POST", "cancel", values),
    h(
      "p",
      say(
        "It ends with no winner, and its tables close.",
        "Termina sin ganador, y sus mesas se cierran.",
      ),
    ),
    reasonField(),
  );
}

export function askForResult(desk, match) {
  const names = match.entries.map((entry) => [entry, entryName(desk.tournament, entry)]);
  const winners = [...names, ["", say("Nobody: both lose", "Nadie: pierden los dos")]];
  const set = ({ winner, reason }) =>
    desk.send("PUT", `matches/${match.id}/result`, { winner: winner || null, reason });
  openForm(
    names.map(([, name]) => name).join(" – "),
    say("Set the result", "Fijar el resultado"),
    set,
    field(
      say("Winner", "Ganador"),
      select({ name: "winner" }, winners, match.correction?.winner ?? match.winner),
    ),
    reasonField(),
    match.state === "playing" &&
      h("p.caution", say("The game under way ends now.", "La partida en curso termina ahora.")),
    match.has_gone_on &&
      h(
        "p.caution",
        say(
          "The knockout has gone on from here. Any later match that this gives other sides is played again.",
          "La eliminatoria ya ha avanzado. Los encuentros posteriores que cambien de rivales se vuelven a jugar.",
        ),
      ),
  );
}

const LOSES_THE_REST = say(
  "It loses every match that it has left, and cannot come back.",
  "Pierde todos los encuentros que le queden, y no puede volver.",
);

export function askToWithdraw(desk, { id, name }) {
  const hasStarted = desk.tournament.status !== "open";
  openForm(
    name,
    say("Withdraw the entry", "Retirar la inscripción"),
    ({ reason }) => desk.send("POST", `entries/${id}/withdraw`, { reason: reason || null }),
    h(
      "p",
      hasStarted
        ? LOSES_THE_REST
        : say(
            "Its players may enter again until the draw.",
            "Sus jugadores pueden volver a inscribirse hasta el sorteo.",
          ),
    ),
    reasonField(hasStarted),
  );
}

export function askToDisqualify(desk, { id, name }) {
  openForm(
    name,
    say("Disqualify, for good", "Descalificar, sin vuelta atrás"),
    (values) => desk.send("POST", `entries/${id}/disqualify`, values),
    h("p", LOSES_THE_REST, say(" It is placed last.", " Queda en el último puesto.")),
    reasonField(),
  );
}

export async function askToReplace(desk, entry) {
  const free = await freeMembers(desk);
  if (!free.length) {
    throw new Problem({
      detail: say(
        "Every member has entered. Invite the substitute to the club first.",
        "Todos los socios están inscritos. Invita antes al club al sustituto.",
      ),
    });
  }
  const players = playerNames(entry).map((name, at) => [entry.players[at], name]);
  openForm(
    entry.name,
    say("Replace the player", "Sustituir al jugador"),
    (values) => desk.send("POST", `entries/${entry.id}/replace`, values),
    field(say("Goes out", "Sale"), select({ name: "player" }, players)),
    field(say("Comes in", "Entra"), select({ name: "substitute" }, free)),
    reasonField(),
  );
}
