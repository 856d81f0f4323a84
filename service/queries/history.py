"""Looking at a table: now, at any earlier step, and through its events, moves and rounds."""

from collections.abc import Iterator
from itertools import dropwhile, islice, takewhile
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field

from domain.language import LANGUAGES, Translator
from domain.model import AsTyped, Model
from domain.table.view import View, Viewer, naming_translator
from service.clock import yielding
from service.errors import NotFound, RefusedError
from service.ops import long_work
from service.players.callers import Caller
from service.players.policy import access_to
from service.queries.narration import ToldEvent, ToldMove, ToldRound, events_in, moves_in, rounds_in
from service.queries.views import named_view
from service.store.folding import StoredTable
from service.store.redis.streams import PAGE
from service.wiring import Service

Told = TypeVar("Told", ToldEvent, ToldMove)

Seq = Annotated[int, Field(ge=0, le=10**15)]

_PLAIN_TRANSLATORS = {language: Translator(language) for language in LANGUAGES}


def at_most(most: int) -> AfterValidator:
    return AfterValidator(lambda asked: min(asked, most))


class Wording(Model):
    names: bool = Field(default=False, description='Say players\' names in place of "seat 0".')


class Perspective(Model):
    seat: Annotated[Seq | Literal["all"] | None, AsTyped] = Field(
        default=None,
        description="Your own seat at any time; any seat, or `all`, once the table has ended.",
    )


class Paging(Wording):
    after: Seq = Field(default=0, description="Start after this `seq`.")
    limit: Annotated[int, at_most(1000)] = Field(
        default=200, ge=1, description="More than 1000 means 1000."
    )


class EventsQuery(Paging, Perspective):
    pass


class MovesQuery(Paging):
    round: Seq | None = None


class Events(Model):
    events: list[ToldEvent]
    next: int | None = Field(description="The next page's `after`; null on the last page.")


class Moves(Model):
    moves: list[ToldMove]
    next: int | None = Field(description="The next page's `after`; null on the last page.")


class Rounds(Model):
    rounds: list[ToldRound]


def translator_for(
    service: Service, stored: StoredTable, caller: Caller, wording: Wording
) -> Translator:
    if not wording.names:
        return _PLAIN_TRANSLATORS[caller.language]
    players = service.profiles.names(seat.player for seat in stored.table.seats)
    return naming_translator(stored.table, caller.language, players)


def replay(service: Service, caller: Caller, table_id: str, seq: int, asked: Viewer) -> View:
    stored = service.tables.load(table_id)
    viewer = access_to(service, stored, caller).viewer(asked)
    if not 1 <= seq <= stored.table.seq:
        raise RefusedError(NotFound.NO_SUCH_EVENT(seq=seq, last=stored.table.seq))
    return named_view(service, service.tables.at(table_id, seq), viewer)


def events(service: Service, caller: Caller, table_id: str, query: EventsQuery) -> Events:
    stored = service.tables.load(table_id)
    viewer, translator = (
        access_to(service, stored, caller).viewer(query.seat),
        translator_for(service, stored, caller, query),
    )
    commits = yielding(service.tables.commits(stored, query.after, min(PAGE, query.limit + 1)))
    page, following = _page(
        events_in(
            stored.table.game, commits, viewer, translator, query.after, service.profiles.names
        ),
        query,
    )
    return Events(events=page, next=following)


def moves(service: Service, caller: Caller, table_id: str, query: MovesQuery) -> Moves | bytes:
    stored = access_to(service, service.tables.load(table_id), caller).stored
    translator = translator_for(service, stored, caller, query)
    # Finding one round means reading all that comes before it.
    size = 0 if query.round is None else stored.table.seq - query.after
    return long_work.on_table(
        service, caller.address, size, stored.hash, _moves, table_id, query, translator
    )


def rounds(service: Service, caller: Caller, table_id: str, wording: Wording) -> Rounds | bytes:
    stored = access_to(service, service.tables.load(table_id), caller).stored
    translator = translator_for(service, stored, caller, wording)
    return long_work.on_table(
        service, caller.address, stored.table.seq, stored.hash, _rounds, table_id, translator
    )


def _moves(service: Service, table_id: str, query: MovesQuery, translator: Translator) -> Moves:
    stored = service.tables.load(table_id)
    commits = yielding(service.tables.commits(stored, query.after))
    round_number = _round_before(service, stored, query.after)
    has_ended = bool(stored.table.closing)
    told = moves_in(stored.table.game, commits, translator, round_number, has_ended=has_ended)
    if (wanted := query.round) is not None:
        told = dropwhile(lambda move: move.round < wanted, told)
        told = takewhile(lambda move: move.round == wanted, told)
    page, following = _page(told, query)
    return Moves(moves=page, next=following)


def _rounds(service: Service, table_id: str, translator: Translator) -> Rounds:
    stored = service.tables.load(table_id)
    commits = yielding(service.tables.commits(stored))
    return Rounds(rounds=list(rounds_in(stored.table.game, commits, translator)))


def _round_before(service: Service, stored: StoredTable, after: int) -> int:
    """The round in play before the first command that ends after `after`."""
    hashed = next(service.tables.commits(stored, after, page=1), None)
    if hashed is None or hashed.first_seq == 1:
        return 0
    return service.tables.at(stored.table.id, hashed.first_seq - 1).table.match.round_number


def _page(items: Iterator[Told], paging: Paging) -> tuple[list[Told], int | None]:
    page = list(islice(items, paging.limit))
    return page, page[-1].seq if next(items, None) else None
