"""Which seat `tapete play` takes or resumes, and as whom."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from cli.client import Client, Problem
from cli.files.player_file import PlayerFile, SavedPlayer
from cli.files.receipts import SavedSeat, SeatFiles
from cli.seat import Seat, decline_seat
from cli.seek import Seeker
from cli.terminal.common import Failure
from domain.game import AnyGame
from domain.games import GAMES
from domain.language import Phrase, Translator
from domain.table.view import View

_GUEST = Phrase("Guest", "Invitado")
_NO_SEAT = Phrase("You have no seat at that table.", "No tienes asiento en esa mesa.")
_NO_GUESTS = Phrase(
    "A rated table or a club's is for players, and --name makes you a guest.",
    "Una mesa puntuable o de club es para jugadores, y con --name eres un invitado.",
)
_ANOTHER_GAME = Phrase(
    "That table plays {game}, not {asked}.", "En esa mesa se juega a {game}, no a {asked}."
)
_WHICH_SEAT = Phrase(
    "Seats {seats:list} of this table are saved here: choose one with --seat.",
    "Aquí están guardados los asientos {seats:list} de esta mesa: elige uno con --seat.",
)
_OTHER_SERVER = Phrase(
    "Your seat at this table was taken at {server}, and its token is sent nowhere else."
    " Give that address with --server.",
    "Tu asiento en esta mesa se ocupó en {server}, y su token no se envía a ningún otro sitio."
    " Indica esa dirección con --server.",
)


@dataclass(frozen=True)
class SeatFinder:
    """`number`, `name` and `invitation` are what the person asked for, if anything."""

    client: Client
    translator: Translator
    number: int | None
    name: str | None
    invitation: str | None

    def open(self, request: dict[str, object]) -> Seat:
        player = self._player(is_needed=bool(request.get("rated") or request.get("club")))
        self.client.token = player.token if player else None
        return self._take(self.client.create(request), self.number or 0, player)

    def seek(self, terms: dict[str, object], say: Callable[[str], None]) -> Seat:
        """A seat at a table of strangers, once its game has started."""
        player = self._player(is_needed=bool(terms.get("rated") or terms.get("club")))

        def sit(table: str, invitation: str) -> Seat:
            self.client.token = invitation
            invited = replace(self, invitation=invitation)
            return invited._take(self.client.view(table), None, player)

        self.client.token = player.token if player else None
        return Seeker(self.client, self.translator, say, sit).find_game(terms)

    def find(self, table: str, game: AnyGame | None, *, may_join: bool) -> Seat:
        """The saved seat that fits, or the player's own, or else a free one."""
        saved = self._saved(table)
        if saved and self._is_still_held(saved, game):
            return Seat(self.client, saved, self.translator)
        player = self._player()
        self.client.token = self.invitation or (player.token if player else None)
        view = self._view(table, game)
        if not may_join and view.seat is None:
            raise self._failure(_NO_SEAT)
        if (view.rated or view.club) and not player:
            player = self._player(is_needed=True)
        seat = self._take(view, self.number, player)
        if saved and saved.seat != seat.number:
            SeatFiles(table, self.translator).forget_seat(saved.seat)
        return seat

    def decline(self, table: str, game: AnyGame | None) -> None:
        """Decline the seat kept for the player at this table or, if it has ended, its rematch."""
        if not self._saved(table) and (player := self._player()):
            self.client.token = player.token
            if not (view := self._view(table, game)).has_ended:
                kept = (each.seat for each in view.seats if each.reserved == player.id)
                decline_seat(self.client, table, next(kept, None), self.translator)
                return
        self.find(table, game, may_join=False).decline_rematch()

    def _player(self, *, is_needed: bool = False) -> SavedPlayer | None:
        """The saved player, or None for a guest, who has no player or gives another name."""
        file = PlayerFile(self.client, self.translator)
        if (saved := file.read()) and not self._is_named(saved.name):
            if is_needed:
                raise self._failure(_NO_GUESTS)
            return None
        return file.confirmed() if saved or is_needed else None

    def _take(self, view: View, number: int | None, player: SavedPlayer | None) -> Seat:
        self.client.token = player.token if player else self.invitation or view.invitation
        return Seat.take(
            self.client,
            view,
            player.name if player else self.name or self.translator.say(_GUEST, {}),
            number,
            self.translator,
            player=player.id if player else None,
            invitation=self.invitation or view.invitation,
        )

    def _saved(self, table: str) -> SavedSeat | None:
        saved = [each for each in SeatFiles(table, self.translator).seats() if self._fits(each)]
        if len(saved) > 1:
            raise self._failure(_WHICH_SEAT, seats=[each.seat for each in saved])
        if saved and not saved[0].is_at(self.client.server):
            raise self._failure(_OTHER_SERVER, server=saved[0].server)
        return saved[0] if saved else None

    def _is_still_held(self, saved: SavedSeat, game: AnyGame | None) -> bool:
        """Whether the saved token works. Raises if not, unless there is another way to join."""
        self.client.token = saved.token
        try:
            self._view(saved.table, game)
        except Problem as problem:
            if problem.code == "wrong_token":
                SeatFiles(saved.table, self.translator).forget_seat(saved.seat)
            is_lost = problem.code in ("wrong_token", "no_such_table")
            if is_lost and (self.invitation or saved.player):
                return False
            raise
        return True

    def _view(self, table: str, game: AnyGame | None) -> View:
        view = self.client.view(table)
        if game and game.name != view.game:
            raise self._failure(_ANOTHER_GAME, game=GAMES[view.game].title, asked=game.title)
        return view

    def _fits(self, saved: SavedSeat) -> bool:
        return self._is_named(saved.name) if self.number is None else saved.seat == self.number

    def _is_named(self, name: str) -> bool:
        return self.name is None or self.name.casefold() == name.casefold()

    def _failure(self, phrase: Phrase, **facts: object) -> Failure:
        return Failure(self.translator.say(phrase, facts))
