"""Before the start: what this person may do to the seats, and the lines that do it."""

import re
import shlex
import time
from enum import Enum

from cli.client import server_flag
from cli.seat import Seat
from cli.terminal.drawing.screen import Screen
from cli.terminal.presence_watch import PresenceWatch
from domain.language import Phrase, Refusal, Rule, Translator
from domain.table.lobby import Lobby, Power
from domain.table.view import View

# No event says that the host has fallen silent.
READ_EVERY_SECONDS = 15

_SEAT = r"([0-9]{1,9})"


class LobbyCommand(Enum):
    """Each member is a command's usage, its help, its arguments' pattern, and the power needed."""

    SIT = (
        Phrase("sit N", "sentarse N"),
        Phrase("move to seat N", "cámbiate al asiento N"),
        _SEAT,
        None,
    )
    BOT = (
        Phrase("bot N [LEVEL]", "bot N [NIVEL]"),
        Phrase("give seat N to a bot", "da el asiento N a un bot"),
        rf"{_SEAT}(?: (\S+))?",
        "seat_bot",
    )
    KEEP = (
        Phrase("keep N ID", "reservar N ID"),
        Phrase("keep seat N for a player", "reserva el asiento N a un jugador"),
        rf"{_SEAT} (\S+)",
        "reserve",
    )
    FREE = (
        Phrase("free N", "liberar N"),
        Phrase("free seat N, taken or kept", "libera el asiento N, ocupado o reservado"),
        _SEAT,
        "remove",
    )
    REMOVE = (
        Phrase("remove N", "quitar N"),
        Phrase("free it, and replace the invitation", "libéralo, y cambia la invitación"),
        _SEAT,
        "remove",
    )
    CANCEL = (
        Phrase("cancel", "cancelar"),
        Phrase("cancel the table", "cancela la mesa"),
        "",
        "cancel",
    )

    def __init__(self, form: Phrase, effect: Phrase, pattern: str, power: Power | None) -> None:
        self.form, self.effect, self.pattern, self.power = form, effect, pattern, power


class BadLobbyLine(Rule):
    WRONG_FORM = "Type it as `{form}`", "Escríbelo como `{form}`"
    NOT_HOST = "Only the table's host may do this", "Solo el anfitrión de la mesa puede hacerlo"
    OWN_SEAT = "That seat is yours. Type `leave`", "Ese asiento es el tuyo. Escribe `dejar`"


_COMMANDS = {
    form.split()[0]: each for each in LobbyCommand for form in (each.form.es, each.form.en)
}
_HOST = Phrase(
    "You are the host. Until the game starts, you can type:",
    "Eres el anfitrión. Hasta que empiece la partida, puedes escribir:",
)
_HOST_GONE = Phrase(
    "The host has gone. You can wait, or type:",
    "El anfitrión se ha ido. Puedes esperar, o escribir:",
)
_GUEST = Phrase(
    "Until the game starts, you can type:", "Hasta que empiece la partida, puedes escribir:"
)
_KEPT_FOR = Phrase("Seat {seat} is kept for {name}.", "El asiento {seat} se reserva para {name}.")
_NEW_INVITATION = Phrase(
    "The old invitation has ended. Friends now join with:",
    "La invitación anterior ya no vale. Tus amigos entran ahora con:",
)


class LobbyWatch:
    def __init__(self, seat: Seat, screen: Screen, translator: Translator) -> None:
        self._seat, self._screen, self._translator = seat, screen, translator
        self._presence = PresenceWatch(seat.client, screen, translator.language)
        self._told: Lobby | None = None
        self._read_seq, self._read_at = 0, 0.0

    def tell(self, view: View) -> bool:
        """Print what has changed since the last call, and say if anything has."""
        self._seat.follow_move(view)
        is_due = view.seq != self._read_seq or time.monotonic() > self._read_at + READ_EVERY_SECONDS
        if view.status != "waiting" or not is_due:
            return False
        self._read_seq, self._read_at = view.seq, time.monotonic()
        before, now = self._told, self._seat.lobby()
        has_told = self._presence.tell(view)
        if now == before:
            return has_told
        self._told = now
        self._screen.unpin()
        for seat, name in enumerate(now.kept_for):
            if name and not (before and before.kept_for[seat] == name):
                self._screen.say(self._translator.say(_KEPT_FOR, {"seat": seat, "name": name}))
        if before and now.invitation and now.invitation != before.invitation:
            self._screen.say(self._translator.say(_NEW_INVITATION, {}))
            flags = f"{server_flag(self._seat.client.server)} --invitation"
            self._screen.command(
                f"tapete play --table {view.id}{flags} {shlex.quote(now.invitation)}"
            )
        if not before or (now.may and now.may != before.may):
            self.show_help(view)
        return True

    def show_help(self, view: View) -> None:
        if view.status != "waiting" or not (lobby := self._told) or lobby.fixed_seats:
            return
        intro = _HOST if "remove" in lobby.may else _HOST_GONE if lobby.may else _GUEST
        self._screen.say(self._translator.say(intro, {}))
        for each in LobbyCommand:
            if each.power in (None, *lobby.may) and (view.private or each is not each.REMOVE):
                form, effect = (self._translator.say(p, {}) for p in (each.form, each.effect))
                self._screen.say(effect, f"  {form:<16}")

    def run(self, text: str, view: View) -> View | Refusal | None:
        """Carry out a line, or return None if it starts with none of these commands."""
        word, _, rest = " ".join(text.lower().split()).partition(" ")
        if (command := _COMMANDS.get(word)) is None:
            return None
        # After the start nobody has any power, and the server says so better.
        if view.status == "waiting" and command.power not in (None, *self._seat.lobby().may):
            return BadLobbyLine.NOT_HOST()
        if not (found := re.fullmatch(command.pattern, rest)):
            return BadLobbyLine.WRONG_FORM(form=self._translator.say(command.form, {}))
        return self._send(command, view, *found.groups())

    def _send(
        self, command: LobbyCommand, view: View, number: str = "0", whom: str | None = None
    ) -> View | Refusal:
        """`whom` is a bot's level, or a player's id."""
        seat, path = int(number), f"/seats/{number}"
        match command:
            case LobbyCommand.SIT:
                return self._seat.move(seat)
            case LobbyCommand.BOT:
                return self._seat.arrange("PUT", path, {"bot": whom or "basic"})
            case LobbyCommand.CANCEL:
                return self._seat.arrange("DELETE")
            case _ if command is LobbyCommand.KEEP or seat in view.kept:
                return self._seat.arrange("PUT", path, {"reserved": whom})
            case _ if seat == view.seat:
                return BadLobbyLine.OWN_SEAT()
        is_for_good = command is LobbyCommand.REMOVE
        view = self._seat.arrange("DELETE", path, new_invitation=is_for_good)
        return self._send(command, view, number) if is_for_good and seat in view.kept else view
