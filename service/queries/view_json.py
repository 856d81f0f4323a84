"""Views and events as JSON. One move is shown to several readers, who share the work of it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from domain.events import Public
from domain.game import AnyGame
from domain.language import Translator
from domain.model import json_of
from domain.table.chain import HashedCommit
from domain.table.view import Receipt, View, Viewer, own_fields, shared_fields
from service.queries.narration import told_fields
from service.store import notes
from service.store.folding import StoredTable
from service.wiring import Service

T = TypeVar("T")

# Each is wanted again within moments or not at all.
REMEMBERED = 256


class Encoded(bytes, Generic[T]):
    """The JSON of a `T`."""

    __slots__ = ()


class ShownEvent(NamedTuple):
    seq: int
    type: str
    json: bytes


def present_view(service: Service, stored: StoredTable, viewer: Viewer) -> Encoded[View]:
    rematch = b"null"
    if stored.table.closing:
        rematch = json_of(notes.rematch_in(notes.read(service, stored.table.id)))
    return Encoded(b'{%b,"rematch":%b}' % (_members(stored, viewer), rematch))


def view_with_receipt(
    stored: StoredTable, viewer: Viewer, receipt: Encoded[Receipt]
) -> Encoded[View]:
    return Encoded(b'{%b,"rematch":null,"receipt":%b}' % (_members(stored, viewer), receipt))


def shown_events(
    game: AnyGame,
    commits: Iterable[HashedCommit],
    seat: int | None,
    translator: Translator,
    after: int,
) -> Iterator[ShownEvent]:
    for hashed in commits:
        for seq, event in enumerate(hashed.commit.events, hashed.first_seq):
            if seq > after:
                # Everyone can share the spectator's copy of an event with nothing to hide.
                yield _shown(
                    game, hashed, seq, None if isinstance(event, Public) else seat, translator
                )


@lru_cache(REMEMBERED)
def _shown(
    game: AnyGame, hashed: HashedCommit, seq: int, seat: int | None, translator: Translator
) -> ShownEvent:
    told = told_fields(game, hashed, seq, seat, translator)
    return ShownEvent(seq, told["type"], json_of(told))


@lru_cache(REMEMBERED)
def _members(stored: StoredTable, viewer: Viewer) -> bytes:
    """The members of a view's JSON object, all but the rematch and the receipt."""
    return b"%b,%b" % (_shared_members(stored), json_of(own_fields(stored.table, viewer))[1:-1])


@lru_cache(REMEMBERED)
def _shared_members(stored: StoredTable) -> bytes:
    return json_of(shared_fields(stored.table))[1:-1]
