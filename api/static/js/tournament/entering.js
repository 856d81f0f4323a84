// Before the draw: entering, answering a partner, and starting.

import { fullAddress } from "../address.js";
import { Problem, randomHex } from "../api.js";
import { namedMembers } from "../club/members.js";
import { isMember, isOrganiser, signUpLink } from "../club/parts.js";
import { openForm } from "../dialog.js";
import { actionButton, button, field, h, select } from "../dom.js";
import { duration, formatDate, formatList, say } from "../i18n.js";
import { copyButton } from "../links.js";
import { savedPlayer } from "../storage.js";
import { entryCount, playerNames, unconfirmedNames } from "./words.js";

const LONGEST_NAME = 40;
const OWN_GAMES = say(
  "If you play, you cannot rule on disputes in your own games. Make another member an arbiter, under the club's Members.",
  "Si juegas, no podrás resolver las reclamaciones de tus partidas. Nombra árbitro a otro socio, en Socios del club.",
);

/** The id and the name of each member who is in no entry, or has yet to confirm one. */
export async function freeMembers({ api, tournament }) {
  const club = await api.get(`clubs/${tournament.club}`);
  const taken = new Set(
    tournament.entries
      .filter(({ status }) => status === "pending" || status === "confirmed")
      .flatMap(({ players, unconfirmed }) => players.filter((id) => !unconfirmed.includes(id))),
  );
  return namedMembers(club)
    .filter((each) => isMember(each) && !taken.has(each.id))
    .map(({ id, name }) => [id, name]);
}

export function enteringPanel(desk, start) {
  const { tournament } = desk;
  const { entries, entryById, invitations, own_entry, entries_needed: needed } = tournament;
  const ready = entries.filter(({ status }) => status === "confirmed").length;
  const mayEnter = isMember(tournament) && !own_entry;
  const link = fullAddress(`#/tournament/${tournament.id}`);
  return h(
    "section.entering.panel.stack",
    invitations.map((id) => invitation(desk, entryById.get(id))),
    own_entry &&
      h("p.own-entry", { role: "status" }, ownStanding(tournament, entryById.get(own_entry))),
    h(
      "p",
      whenItStarts(tournament),
      ready < needed &&
        say(
          ` It needs ${needed} confirmed entries, and has ${ready}.`,
          ` Necesita ${needed} inscripciones confirmadas, y tiene ${ready}.`,
        ),
    ),
    isOrganiser(tournament) && (mayEnter || own_entry) && h("p.own-games", h("small", OWN_GAMES)),
    h(
      "div.row",
      !savedPlayer() && signUpLink(),
      mayEnter &&
        actionButton(
          say("Enter", "Inscribirme"),
          () => askToEnter(desk, savedPlayer()),
          invitations.length ? "button" : "button.main",
        ),
      isOrganiser(tournament) && [
        actionButton(say("Enter others", "Inscribir a otros"), () => askToEnter(desk, null)),
        ready >= needed &&
          button(
            say(`Start with ${entryCount(ready)}`, `Empezar con ${entryCount(ready)}`),
            start,
            "button.main",
          ),
      ],
      copyButton(say("Copy link", "Copiar enlace"), link),
    ),
  );
}

function whenItStarts({ starts_at, start_missed }) {
  if (start_missed) {
    return say(
      "It had too few entries at its time, so an organiser will start it.",
      "A su hora faltaban inscripciones, así que lo empezará un organizador.",
    );
  }
  return starts_at
    ? say(`It starts on ${formatDate(starts_at)}.`, `Empieza el ${formatDate(starts_at)}.`)
    : say("An organiser will start it.", "Lo empezará un organizador.");
}

function ownStanding({ check_in_seconds }, entry) {
  const [names, time] = [unconfirmedNames(entry), duration(check_in_seconds)];
  return names
    ? say(
        `Your entry waits for ${names} to confirm. Send them this page's link.`,
        `Tu inscripción espera la confirmación de ${names}. Envía el enlace de esta página.`,
      )
    : say(
        `You are in, as “${entry.name}”. When your table opens you have ${time} to sit down.`,
        `Estás dentro, como «${entry.name}». Cuando se abra tu mesa tendrás ${time} para sentarte.`,
      );
}

function invitation(desk, entry) {
  const others = formatList(
    playerNames(entry).filter((_, at) => entry.players[at] !== savedPlayer().id),
  );
  const answer = (verb) => () => desk.send("POST", `entries/${entry.id}/${verb}`);
  return h(
    "div.stack.caution",
    { "data-key": entry.id },
    h(
      "p",
      say(
        `Will you play with ${others}, as “${entry.name}”?`,
        `¿Juegas con ${others}, como «${entry.name}»?`,
      ),
    ),
    h(
      "div.row",
      !desk.tournament.own_entry &&
        actionButton(say("Confirm", "Confirmar"), answer("confirm"), "button.main"),
      actionButton(say("Decline", "Rechazar"), answer("decline")),
    ),
  );
}

/** With no `me`, an organiser picks all the players. */
async function askToEnter(desk, me) {
  const size = desk.tournament.entry_size;
  const free = (await freeMembers(desk)).filter(([id]) => id !== me?.id);
  const places = Array.from({ length: me ? size - 1 : size }, (_, at) => at);
  if (free.length < places.length) {
    throw new Problem({
      detail: say(
        "Too few members are left without an entry. More must join the club first.",
        "Quedan pocos socios sin inscribir. Antes deben unirse más al club.",
      ),
    });
  }
  function enter(values) {
    const picked = places.map((at) => free.find(([id]) => id === values[`player-${at}`]));
    const all = me ? [[me.id, me.name], ...picked] : picked;
    const players = all.map(([id]) => id);
    if (new Set(players).size < size) {
      throw new Problem({
        detail: say(
          "Choose a different member for each place.",
          "Elige un socio distinto para cada puesto.",
        ),
      });
    }
    const usual = [...formatList(all.map(([, name]) => name))].slice(0, LONGEST_NAME).join("");
    return desk.send("POST", "entries", {
      name: values.name?.trim() || usual,
      players,
      entropy: randomHex(16),
    });
  }
  if (!places.length) return enter({});
  const role = me ? say("Partner", "Juegas con") : say("Player", "Jugador");
  const picker = (at) =>
    field(
      places.length > 1 ? `${role} ${at + 1}` : role,
      select({ name: `player-${at}`, required: true }, [
        ["", say("Choose a member", "Elige un socio")],
        ...free,
      ]),
    );
  return openForm(
    say("New entry", "Nueva inscripción"),
    say("Make the entry", "Inscribir"),
    enter,
    places.map(picker),
    size > 1 &&
      field(
        say("The team's name (optional)", "Nombre del equipo (opcional)"),
        h("input", { name: "name", maxlength: LONGEST_NAME, autocomplete: "off" }),
      ),
  );
}
