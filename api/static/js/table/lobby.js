// A table before the deal: its terms, its seats and teams, and what its host may do.

import { Api } from "../api.js";
import { button, form, h, reloadScreen } from "../dom.js";
import { GAMES } from "../games/index.js";
import { openHelp } from "../help/help.js";
import { LEVELS, RULES, duration, hasTeams, nameOf, say, seatName } from "../i18n.js";
import { linkField, linkTo } from "../links.js";
import { goalOf } from "../options.js";
import { nameField, prepareJoin } from "../seat/joining.js";
import { signingNote } from "../seat/signing.js";
import { playerName, savedAccess, savedPlayer, savedSeat } from "../storage.js";
import { notifyButton } from "./turn_alert.js";

export function lobby(view, commands, signal) {
  const game = GAMES[view.game];
  const { host } = savedAccess(view.id);
  const asHost = host && ((...request) => hostRequest(new Api(signal, host), view, ...request));
  const isSeated = view.seat !== null;

  async function sit({ name = playerName(), seat }) {
    if (isSeated) await commands.leave();
    await prepareJoin(view, { name, seat: Number(seat) });
    reloadScreen();
  }
  async function leave() {
    await commands.leave();
    location.hash = "#/";
  }

  const team = (_, side) =>
    h(
      `section.side-${side}`,
      h("h2", say(`Team ${side + 1}`, `Equipo ${side + 1}`)),
      seatList(
        view,
        asHost,
        view.seats.filter((each) => each.side === side),
      ),
    );
  const cancel = () =>
    confirm(say("Cancel this table?", "¿Cancelar esta mesa?")) && asHost("DELETE", "");
  return h(
    "section.panel.lobby",
    h("h1", game.title, h("small", termsOf(view))),
    h("p", game.rules[view.rules]),
    isSeated &&
      h("p", { role: "status" }, say("Waiting for the others.", "Esperando a los demás.")),
    isSeated &&
      linkField(
        say("Invite friends with this link", "Invita con este enlace"),
        linkTo("table", view.id),
      ),
    needsPlayer(view) &&
      h(
        "p",
        h(
          "a",
          { href: "#/me" },
          say(
            "Become a player to sit at a rated table",
            "Hazte jugador para sentarte en una mesa puntuable",
          ),
        ),
      ),
    form(
      "form",
      sit,
      !isSeated && !savedPlayer() && !view.rated && nameField(),
      h("div.teams", hasTeams(view) ? view.scores.map(team) : seatList(view, asHost, view.seats)),
    ),
    h(
      "p.row",
      button(say("How to play", "Cómo se juega"), () => openHelp(view.game, view.options)),
      isSeated && notifyButton(),
      isSeated && button(say("Leave", "Levantarse"), leave),
      asHost && button(say("Cancel the table", "Cancelar la mesa"), cancel),
    ),
    isSeated && h("small.signing", signingNote(view)),
  );
}

const hostRequest = (api, { id }, method, path, body) =>
  api.json(method, `tables/${id}${path}`, body);
const needsPlayer = (view) => view.rated && !savedPlayer();

function termsOf(view) {
  const time = view.turn_seconds && duration(view.turn_seconds);
  return [
    RULES[view.rules],
    GAMES[view.game].lengths && goalOf(view.options),
    time ? say(`${time} a turn`, `${time} por turno`) : say("no clock", "sin reloj"),
    view.rated && say("rated", "puntuable"),
    view.private && say("by invitation", "con invitación"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Whether to offer the seat. For a kept one this is a guess, and the server decides. */
function isOpenToViewer(view, { name, kept, reserved }) {
  if (name !== null || needsPlayer(view)) return false;
  if (reserved) return reserved === savedPlayer()?.id;
  return !kept || (view.seat === null && Boolean(savedSeat(view.rematch_of)?.token));
}

function seatList(view, asHost, seats) {
  function line(each) {
    const { seat, side, name, bot, kept } = each;
    const path = `/seats/${seat}`;
    const isOthers = name !== null && !bot && seat !== view.seat;
    const sit =
      view.seat === null ? say("Sit here", "Sentarme aquí") : say("Move here", "Cambiarme aquí");
    return h(
      `li.side-${side}`,
      { "data-key": `seat-${seat}` },
      h(
        "span",
        h("b", kept ? say("Kept for somebody", "Reservado") : nameOf(view, seat)),
        h(
          "small",
          [seatName(seat), seat === view.seat ? say("you", "tú") : LEVELS[bot]]
            .filter(Boolean)
            .join(" · "),
        ),
      ),
      isOpenToViewer(view, each) &&
        h(
          "button",
          { name: "seat", value: seat, "data-key": "sit", classes: { main: view.seat === null } },
          sit,
        ),
      asHost && [
        name === null &&
          !view.rated &&
          button(say("Give to a bot", "Poner un bot"), () =>
            asHost("PUT", path, { bot: "expert" }),
          ),
        kept &&
          button(say("Open to anyone", "Abrir a cualquiera"), () =>
            asHost("PUT", path, { reserved: null }),
          ),
        isOthers &&
          button(say("Free the seat", "Liberar el asiento"), () => asHost("DELETE", path)),
      ],
    );
  }
  return h("ul.seats", seats.map(line));
}
