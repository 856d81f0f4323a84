// The lobby's seats: who has each or whom it is kept for, and what can be done with it.

import { button, h } from "../dom.js";
import { LEVELS, hasTeams, nameOf, say, seatName } from "../i18n.js";
import { presenceMark } from "./presence.js";

/**
 * `lobby` is the server's, and `ownSeat` is the one that is kept for the viewer, if any. Whoever
 * `maySit` gets buttons that submit the form round this. The others call `act`.
 */
export function seating(view, options) {
  const list = (seats) =>
    h(
      "ul.seats",
      seats.map((each) => line(view, each, options)),
    );
  const team = (_, side) =>
    h(
      `section.side-${side}`,
      h("h2", options.sideNames[side] ?? say(`Team ${side + 1}`, `Equipo ${side + 1}`)),
      list(view.seats.filter((each) => each.side === side)),
    );
  return h("div.teams", hasTeams(view) ? view.scores.map(team) : list(view.seats));
}

function line(view, each, { lobby, ownSeat, maySit, act }) {
  const { seat, side, name, bot, kept } = each;
  const may = (power) => lobby.may.includes(power);
  const isOpen = ownSeat === null ? name === null && !kept : seat === ownSeat;
  const isOthers = name !== null && !bot && seat !== view.seat;
  const sit =
    view.seat === null ? say("Sit here", "Sentarme aquí") : say("Move here", "Cambiarme aquí");
  const notes = [seatName(seat), seat === view.seat ? say("you", "tú") : LEVELS[bot]];
  const sitting = { name: "seat", value: seat, "data-key": "sit" };
  // A match's seat stays kept whatever its player says.
  const declining = !view.tournament && button(say("Decline", "Rechazar"), () => act.decline(seat));
  const hosting = [
    may("seat_bot") &&
      name === null &&
      !view.rated &&
      button(say("Give to a bot", "Poner un bot"), () => act.seatBot(seat)),
    may("reserve") &&
      kept &&
      button(say("Open to anyone", "Abrir a cualquiera"), () => act.release(seat)),
    may("remove") && isOthers && button(say("Remove", "Quitar"), () => act.remove(seat)),
  ];
  return h(
    `li.side-${side}`,
    { "data-key": `seat-${seat}` },
    h(
      "span",
      h("b", kept ? keptFor(lobby.kept_for[seat], seat === ownSeat) : nameLink(view, each)),
      h("small", notes.filter(Boolean).join(" · ")),
      presenceMark(view, seat),
    ),
    h(
      "div",
      maySit && isOpen && h("button", { ...sitting, classes: { main: view.seat === null } }, sit),
      seat === ownSeat ? declining : hosting,
    ),
  );
}

function keptFor(name, isOwn) {
  if (isOwn) return say("Kept for you", "Reservado para ti");
  return name ? say(`Kept for ${name}`, `Reservado para ${name}`) : say("Kept", "Reservado");
}

function nameLink(view, { seat, player }) {
  const name = nameOf(view, seat);
  return player ? h("a", { href: `#/player/${player}` }, name) : name;
}
