"""The events of a table's life cycle."""

from typing import Literal

from pydantic import Field, JsonValue

from domain.events import Event, Fact, Public, SeatEvent
from domain.games import GAMES
from domain.language import Phrase, Translator
from domain.model import added
from domain.options import Preset

Closing = Literal["finished", "never_started", "idle", "event_limit", "by_operator"]


class TableCreated(Public):
    """The table's charter. It pins all that the game depends on, safe from later defaults."""

    type = "table_created"
    version = 2
    phrase = Phrase(
        "A table of {title} for {seats} is opened, with {rules} rules",
        "Se abre una mesa de {title} para {seats}, con las reglas «{rules}»",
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

    @property
    def stored_version(self) -> int:
        return 1 if self.reference is None else 2

    def tell(self, translator: Translator) -> str:
        return translator.say(self.phrase, self.__dict__ | {"title": GAMES[self.game].title})


class SeatTakenSeen(Fact):
    """The entropy itself is in its sender's receipt, and in the record once the table ends."""

    type = "seat_taken"
    phrase = Phrase("{name} takes seat {seat}", "{name} ocupa el asiento {seat}")
    seat: int
    name: str
    added_entropy: bool


class SeatTaken(SeatEvent):
    type, phrase, seen_as = SeatTakenSeen.type, SeatTakenSeen.phrase, SeatTakenSeen
    name: str
    entropy: str | None

    def seen_by(self, viewer: int | None) -> SeatTakenSeen:
        return SeatTakenSeen(seat=self.seat, name=self.name, added_entropy=bool(self.entropy))


class SeatFreed(SeatEvent, Public):
    type = "seat_freed"
    phrase = Phrase("Seat {seat} is free again", "El asiento {seat} vuelve a estar libre")


class SeatLeft(SeatEvent, Public):
    type = "seat_left"
    phrase = Phrase(
        "{seat:Seat} leaves, and a bot takes over", "{seat:Seat} se va, y un bot ocupa su lugar"
    )


class SeatHeld(Public):
    type = "seat_held"
    phrase = Phrase(
        "{seat:Seat} keeps running out of time, so a bot holds the seat",
        "{seat:Seat} agota su tiempo una y otra vez, así que un bot guarda su lugar",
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
    phrase = Phrase(
        "The clock starts again, because the service was down",
        "El reloj vuelve a empezar, porque el servicio estuvo caído",
    )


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
    "by_operator": Phrase(
        "The operator abandons the table", "El operador da la mesa por abandonada"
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
    SeatFreed,
    SeatLeft,
    SeatHeld,
    SeatResumed,
    Resigned,
    DeadlineExtended,
    TableClosed,
)
