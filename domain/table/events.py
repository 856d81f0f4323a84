"""The events of a table's life cycle."""

from typing import Literal

from pydantic import Field, JsonValue

from domain.events import Event, Fact, Public, SeatEvent
from domain.games import GAMES
from domain.language import Phrase, Translator
from domain.model import added
from domain.options import Preset
from domain.times import Stamp

Closing = Literal["finished", "never_started", "idle", "event_limit", "by_operator", "cancelled"]


class TableCreated(Public):
    """The table's charter. It pins all that the game depends on, safe from later defaults."""

    type = "table_created"
    version = 2
    phrase = Phrase(
        "A table of {title} for {seats} is opened, with {rules} rules",
        "Se abre una mesa de {title} para {seats}, con las reglas {rules:rules}",
    )
    table: str
    game: str
    rules: Preset
    rules_version: int
    options: dict[str, JsonValue]
    seats: int
    bots: tuple[str | None, ...] = Field(description="By seat, a bot's level or null.")
    turn_ms: int | None
    bot_delay_ms: int | None = Field(description="Null for the game's default.")
    listed: bool
    max_events: int
    commitment: str = Field(description="The SHA-256 of the table's secret.")
    rematch_of: str | None
    kept: tuple[int, ...] = Field(description="Seats kept for their players in `rematch_of`.")
    reference: str | None = added(None, "The opener's own name for the table.")
    reserved: tuple[str | None, ...] = added((), "By seat, the player that it is kept for.")
    private: bool = added(False)
    rated: bool = added(False)
    club: str | None = added(None, "The club whose table it is.")
    tournament: str | None = added(None, "The tournament that opened it.")
    match: str | None = added(None, "The match of that tournament, of which it is one game.")

    @property
    def is_competitive(self) -> bool:
        """Its result counts elsewhere, so there are no hints, and a bot wins for nobody."""
        return self.rated or bool(self.tournament)

    def tell(self, translator: Translator) -> str:
        return translator.say(self.phrase, self.__dict__ | {"title": GAMES[self.game].title})


class SeatTakenSeen(Fact):
    """The entropy itself is in its sender's receipt, and in the record once the table ends."""

    type = "seat_taken"
    phrase = Phrase("{name} takes seat {seat}", "{name} ocupa el asiento {seat}")
    seat: int
    name: str
    added_entropy: bool
    player: str | None = added(None)
    key: str | None = added(None)


class SeatTaken(SeatEvent):
    """A player's own name is never stored here, so that it can be erased."""

    version = 2
    type, phrase, seen_as = SeatTakenSeen.type, SeatTakenSeen.phrase, SeatTakenSeen
    name: str
    entropy: str | None
    player: str | None = added(None)
    key: str | None = added(None, "The public key that signs this seat's commands.")

    def seen_by(self, viewer: int | None) -> SeatTakenSeen:
        return SeatTakenSeen(
            seat=self.seat,
            name=self.name,
            added_entropy=bool(self.entropy),
            player=self.player,
            key=self.key,
        )


class KeyRegistered(SeatEvent, Public):
    """From here on, this key alone signs the seat's commands."""

    type = "key_registered"
    phrase = Phrase(
        "{seat:Seat} signs with a new key from now on",
        "{seat:Seat} firma desde ahora con otra clave",
    )
    key: str


class SeatFreed(SeatEvent, Public):
    type = "seat_freed"
    phrase = Phrase("Seat {seat} is free again", "El asiento {seat} vuelve a estar libre")


class SeatReserved(Public):
    """With no player, a seat that was kept is released."""

    type = "seat_reserved"
    seat: int
    player: str | None

    def tell(self, translator: Translator) -> str:
        return translator.say(_RESERVED if self.player else _RELEASED, self.__dict__)


_RESERVED = Phrase(
    "Seat {seat} is kept for a player", "El asiento {seat} se guarda para un jugador"
)
_RELEASED = Phrase("Seat {seat} is open to anyone", "El asiento {seat} queda abierto a cualquiera")


class SeatDeclined(Public):
    type = "seat_declined"
    phrase = Phrase(
        "Seat {seat} is declined, and open to anyone",
        "Se renuncia al asiento {seat}, que queda abierto a cualquiera",
    )
    seat: int


class BotSeated(Public):
    type = "bot_seated"
    phrase = Phrase("A bot takes seat {seat}", "Un bot ocupa el asiento {seat}")
    seat: int
    level: str


class SeatLeft(SeatEvent, Public):
    type = "seat_left"
    phrase = Phrase(
        "{seat:Seat} leaves, and a bot takes over", "{seat:Seat} se va, y un bot ocupa su lugar"
    )


class SeatHeld(Public):
    type = "seat_held"
    phrase = Phrase(
        "{seat:Seat} is away, so a bot holds the seat",
        "{seat:Seat} está ausente, así que un bot guarda su lugar",
    )
    seat: int


class SeatResumed(SeatEvent, Public):
    type = "seat_resumed"
    phrase = Phrase("{seat:Seat} is back", "{seat:Seat} ha vuelto")


class Resigned(SeatEvent, Public):
    type = "resigned"
    phrase = Phrase("{seat:Seat} resigns", "{seat:Seat} se rinde")


class DeadlineExtended(Public):
    type = "deadline_extended"
    restarts_clock = True
    phrase = Phrase(
        "The clock starts again, because the service was down",
        "El reloj vuelve a empezar, porque el servicio estuvo caído",
    )


class ClockPaused(Public):
    """No turn's time runs until `until`, or until the dispute is ruled on."""

    type = "clock_paused"
    phrase = Phrase(
        "The clock stops, because {seat:seat} has opened dispute {dispute}",
        "El reloj se detiene, porque {seat:seat} ha abierto la reclamación {dispute}",
    )
    seat: int
    dispute: int
    until: Stamp


class ClockResumed(Public):
    type = "clock_resumed"
    phrase = Phrase(
        "The pause for dispute {dispute} ends with its ruling",
        "La pausa de la reclamación {dispute} termina con su resolución",
    )
    dispute: int


_ANNULLED = Phrase(
    "The ruling on dispute {dispute} annuls the game",
    "La resolución de la reclamación {dispute} anula la partida",
)


class RemedyApplied(Public):
    """A ruling ends the game: it is awarded to `side`, or annulled if that is null."""

    type = "remedy_applied"
    phrase = Phrase(
        "The ruling on dispute {dispute} awards the game to {side:side}",
        "La resolución de la reclamación {dispute} da la partida a: {side:side}",
    )
    dispute: int
    side: int | None

    def tell(self, translator: Translator) -> str:
        return translator.say(_ANNULLED if self.side is None else self.phrase, self.__dict__)


_CLOSINGS: dict[Closing, Phrase] = {
    "finished": Phrase("The table closes", "La mesa se cierra"),
    "never_started": Phrase(
        "The table is abandoned, its seats never filled", "La mesa se abandona sin haberse llenado"
    ),
    "idle": Phrase(
        "The table is abandoned, as nobody is playing", "La mesa se abandona, pues nadie juega"
    ),
    "event_limit": Phrase(
        "The table is abandoned at its limit on events",
        "La mesa se abandona al alcanzar su límite de eventos",
    ),
    "cancelled": Phrase("The table is cancelled", "La mesa se cancela"),
    "by_operator": Phrase(
        "The operator or an arbiter abandons the table",
        "El operador o un árbitro da la mesa por abandonada",
    ),
}
_CLOSED = Phrase("{why:phrase}; its secret is revealed", "{why:phrase}; se revela su secreto")


class TableClosed(Public):
    """Always the last event. It reveals the secret, in hexadecimal."""

    type = "table_closed"
    reason: Closing
    secret: str

    def tell(self, translator: Translator) -> str:
        return translator.say(_CLOSED, {"why": _CLOSINGS[self.reason]})


TABLE_EVENTS: tuple[type[Event], ...] = (
    TableCreated,
    SeatTaken,
    KeyRegistered,
    SeatFreed,
    SeatReserved,
    SeatDeclined,
    BotSeated,
    SeatLeft,
    SeatHeld,
    SeatResumed,
    Resigned,
    DeadlineExtended,
    ClockPaused,
    ClockResumed,
    RemedyApplied,
    TableClosed,
)
