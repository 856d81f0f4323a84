"""A seek as it is stored: one person's wish for a game with anyone."""

from typing import Any, Literal, Self

from domain.model import Model, added
from domain.options import Preset
from service.digests import digest, keyed_digest


class Terms(Model):
    """Each is a field of a new table. Seeks share a queue when all of them are equal."""

    game: str
    seats: int
    rules: Preset
    rated: bool
    club: str | None = added(None)

    @property
    def queue(self) -> str:
        return digest("queue", self.model_dump_json())


class Match(Model):
    """Seeks that have left their queue together. Each of them holds the same copy."""

    # The secret from which the table's id and the invitations are derived.
    key: str
    # These are set once the table is known to exist.
    table: str | None = None
    opened_at: int = 0

    def invitation(self, seat: int) -> str:
        return "invitation_" + keyed_digest(bytes.fromhex(self.key), "seat", str(seat))[:48]


class Seek(Model):
    # This rises at each change. It comes first, where replace_seeks.lua looks for it.
    version: int = 1
    # The digest of the id that its owner holds.
    id: str
    terms: Terms
    # Its place in the queue, which it keeps through a match that fails.
    since: int
    client: str
    player: str | None = None
    rating: float = 0
    match: Match | None = None
    # Its seat at the match's table.
    seat: int = 0
    is_withdrawn: bool = False
    # It never changes again: its game has started or, if it has no match, it has expired.
    is_over: bool = False

    @property
    def status(self) -> Literal["waiting", "matched", "expired"]:
        if self.match and self.match.table:
            return "matched"
        return "expired" if self.is_over else "waiting"

    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields | {"version": self.version + 1})

    def expired(self) -> Self:
        return self.changed(match=None, is_over=True)
