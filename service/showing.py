"""Views and events as JSON. One move is shown to several readers, who share the work of it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from domain.events import Public
from domain.game import AnyGame
from domain.model import json_of
from domain.table.chain import Link
from domain.table.view import Receipt, View, Viewer, own_fields, shared_fields
from domain.words import Voice
from service import notes
from service.core import Service
from service.folding import Loaded
from service.history import told_fields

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


def present_view(service: Service, loaded: Loaded, viewer: Viewer) -> Encoded[View]:
    rematch = b"null"
    if loaded.table.closing:
        rematch = json_of(notes.rematch_in(notes.read(service, loaded.table.id)))
    return Encoded(b'{%b,"rematch":%b}' % (_members(loaded, viewer), rematch))


def view_with_receipt(loaded: Loaded, viewer: Viewer, receipt: Encoded[Receipt]) -> Encoded[View]:
    return Encoded(b'{%b,"rematch":null,"receipt":%b}' % (_members(loaded, viewer), receipt))


def shown_events(
    game: AnyGame, links: Iterable[Link], seat: int | None, voice: Voice, after: int
) -> Iterator[ShownEvent]:
    for link in links:
        for seq, event in enumerate(link.commit.events, link.first_seq):
            if seq > after:
                # Everyone can share the spectator's copy of an event with nothing to hide.
                yield _shown(game, link, seq, None if isinstance(event, Public) else seat, voice)


@lru_cache(REMEMBERED)
def _shown(game: AnyGame, link: Link, seq: int, seat: int | None, voice: Voice) -> ShownEvent:
    told = told_fields(game, link, seq, seat, voice)
    return ShownEvent(seq, told["type"], json_of(told))


@lru_cache(REMEMBERED)
def _members(loaded: Loaded, viewer: Viewer) -> bytes:
    """The members of a view's JSON object, all but the rematch and the receipt."""
    return b"%b,%b" % (_shared_members(loaded), json_of(own_fields(loaded.table, viewer))[1:-1])


@lru_cache(REMEMBERED)
def _shared_members(loaded: Loaded) -> bytes:
    return json_of(shared_fields(loaded.table))[1:-1]
