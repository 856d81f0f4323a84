// A table before the deal: its terms, its seats, and what the viewer may do there.

import { Api, ignoring, withQuery } from "../api.js";
import { button, form, h, reloadScreen } from "../dom.js";
import { GAMES } from "../games/index.js";
import { openHelp } from "../help/help.js";
import { nameOf, say } from "../i18n.js";
import { linkField, linkTo } from "../links.js";
import { termsOf } from "../options.js";
import { nameField, prepareJoin } from "../seat/joining.js";
import { REMOVED, isShutOut, lostSeatNote, wasRemovedAsGuest } from "../seat/lost_seat.js";
import { signingNote } from "../seat/signing.js";
import { playerName, saveAccess, savedAccess, savedPlayer, savedSeat } from "../storage.js";
import { tournamentLink } from "./match.js";
import { seating } from "./seating.js";
import { notifyButton } from "./turn_alert.js";

export class Lobby {
  // What the server says that this viewer may do, and whom the seats are kept for.
  #lobby = { may: [], kept_for: [] };
  // What has been tapped and is not yet on the screen, and the promise of the last of those.
  #pending = new Set();
  #last = null;
  // At a rematch, a guest's seat in the game before, and the API with that seat's token.
  #earlier;
  #declining = null;

  /** `redraw` is called once a request has changed the table. */
  constructor(api, commands, redraw, match) {
    const { id } = commands.latest;
    const { host } = savedAccess(id);
    const asHost = host ? new Api(api.signal, host) : api;
    Object.assign(this, { api, asHost, commands, redraw, match, id, path: `tables/${id}` });
  }

  /** Also saves a private table's invitation, which another device or a rematch lacks. */
  async read() {
    const lobby = await this.asHost.get(`${this.path}/lobby`).catch(isShutOut);
    if (!lobby) return;
    this.#lobby = lobby;
    if (lobby.invitation) saveAccess(this.id, { invitation: lobby.invitation });
    if (lobby.fixed_seats) saveAccess(this.id, { isPersonal: true });
    this.#earlier ??= await this.#readEarlierSeat();
  }

  async #readEarlierSeat() {
    const { seat, status, rematch_of: id } = this.commands.latest;
    const { token, isPlayer } = savedSeat(id) ?? {};
    if (seat !== null || status !== "waiting" || !token || isPlayer) return {};
    const api = new Api(this.api.signal, token);
    const ended = await api.get(`tables/${id}`).catch(ignoring("table_deleted", "no_such_table"));
    return { api, seat: ended?.seat };
  }

  element(view) {
    const [game, lobby, isSeated] = [GAMES[view.game], this.#lobby, view.seat !== null];
    const isRemoved = !isSeated && (lobby.removed || wasRemovedAsGuest(view.id));
    const lost = !isSeated && (isRemoved ? REMOVED : lostSeatNote(view.id));
    const needsPlayer = (view.rated || view.club) && !savedPlayer();
    const ownSeat = this.#keptSeat(view);
    const isTied = (lobby.fixed_seats && ownSeat === null) || view.seats[view.seat]?.reserved;
    const maySit = !(isRemoved || needsPlayer || isTied);
    const mayInvite = isSeated && (view.private ? lobby.invitation : !lobby.fixed_seats);
    const act = {
      decline: (seat) => this.#once(() => this.#decline(view.seats[seat])),
      seatBot: (seat) => this.#asHost("PUT", `/seats/${seat}`, { bot: "expert" }),
      release: (seat) => this.#release(seat),
      remove: (seat) => this.#remove(view, seat),
    };
    const cancel = () =>
      confirm(say("Cancel this table?", "¿Cancelar esta mesa?")) && this.#asHost("DELETE", "");
    return h(
      "section.panel.lobby",
      view.tournament
        ? this.match.heading(view)
        : [h("h1", game.title, h("small", termsOf(view))), h("p", game.rules[view.rules])],
      isSeated && h("p", { role: "status" }, this.#status()),
      lost && h("p.lost", { role: "alert" }, lost),
      mayInvite &&
        linkField(
          say("Invite friends with this link", "Invita con este enlace"),
          linkTo("table", view.id),
        ),
      needsPlayer && signUpLink(view),
      form(
        "form",
        (fields) => this.#once(() => this.#sit(view, fields)),
        !isSeated && maySit && !savedPlayer() && nameField(),
        seating(view, { lobby, ownSeat, maySit, act, sideNames: this.match.sideNames(view) }),
      ),
      h(
        "p.row",
        button(say("How to play", "Cómo se juega"), () => openHelp(view.game, view.options)),
        isSeated && notifyButton(),
        isSeated && button(say("Leave", "Levantarse"), () => this.#once(() => this.#leave())),
        lobby.may.includes("cancel") && button(say("Cancel the table", "Cancelar la mesa"), cancel),
        view.tournament
          ? tournamentLink(view.tournament)
          : !isSeated && h("a.button", { href: "#/" }, say("Home", "Inicio")),
      ),
      isSeated && h("small.signing", signingNote(view)),
    );
  }

  #status() {
    const { may } = this.#lobby;
    if (!may.includes("cancel") || may.includes("remove")) {
      return say("Waiting for the others.", "Esperando a los demás.");
    }
    return this.commands.latest.rated
      ? say(
          "The host has gone. You can wait, or cancel the table.",
          "El anfitrión se ha ido. Puedes esperar o cancelar la mesa.",
        )
      : say(
          "The host has gone. You can wait, give a seat to a bot, or cancel the table.",
          "El anfitrión se ha ido. Puedes esperar, poner un bot o cancelar la mesa.",
        );
  }

  #keptSeat(view) {
    const isOwn = ({ seat, kept, reserved }) =>
      kept && (reserved ? reserved === savedPlayer()?.id : seat === this.#earlier?.seat);
    return (view.seat === null ? view.seats.find(isOwn)?.seat : null) ?? null;
  }

  /** Taps on different targets run in turn. One is ignored while its target awaits a result. */
  async #once(act, target = "own seat") {
    if (this.#pending.has(target)) return;
    this.#pending.add(target);
    try {
      await (this.#last = Promise.allSettled([this.#last]).then(act));
    } finally {
      this.#pending.delete(target);
    }
  }

  async #sit(view, { name = playerName(), seat }) {
    if (view.seat === null) {
      await prepareJoin(view, { name, seat: Number(seat) });
      return reloadScreen();
    }
    await this.commands.move(Number(seat));
    await this.redraw();
  }

  async #leave() {
    const { tournament } = this.commands.latest;
    await this.commands.leave();
    location.hash = tournament ? `#/tournament/${tournament}` : "#/";
  }

  async #decline({ seat, reserved }) {
    const api = reserved ? new Api(this.api.signal, savedPlayer().token) : this.#earlier.api;
    await (this.#declining = api.json("DELETE", `${this.path}/seats/${seat}`));
    location.hash = "#/";
  }

  /** Whether a kept seat was declined here, which is known once that request is answered. */
  async hasDeclined() {
    return Boolean(await this.#declining?.catch(() => null));
  }

  async #remove(view, seat) {
    const name = nameOf(view, seat);
    const question = view.private
      ? say(
          `Remove ${name}? The table gets a new link, which you must send to anybody who has yet to sit down.`,
          `¿Quitar a ${name}? La mesa tendrá otro enlace, que deberás enviar a quien falte por sentarse.`,
        )
      : say(`Remove ${name} from this table?`, `¿Quitar a ${name} de esta mesa?`);
    const path = withQuery(`/seats/${seat}`, { new_invitation: view.private });
    if (!confirm(question)) return;
    await this.#asHost("DELETE", path);
    // A seat that stayed kept for that player would let it straight back in.
    if (this.commands.latest.seats[seat].kept) await this.#release(seat);
  }

  #release(seat) {
    return this.#asHost("PUT", `/seats/${seat}`, { reserved: null });
  }

  #asHost(method, path, body) {
    return this.#once(async () => {
      await this.asHost.json(method, this.path + path, body);
      this.commands.saw(await this.api.get(this.path));
      await this.redraw();
    }, path);
  }
}

function signUpLink({ club }) {
  const label = club
    ? say(
        "Sign in as a member of the club to sit here",
        "Entra como socio del club para sentarte aquí",
      )
    : say(
        "Become a player to sit at a rated table",
        "Hazte jugador para sentarte en una mesa puntuable",
      );
  return h("p", h("a", { href: withQuery("#/me", { next: location.hash }) }, label));
}
