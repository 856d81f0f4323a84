"""Looking at a table: now, at any earlier step, and through its events, moves and rounds."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, dropwhile, islice, takewhile
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field

from domain.disputes.decide import no_such_round
from domain.language import Translator
from domain.model import AsTyped, Model
from domain.referee.round_script import RoundScript, round_script
from domain.table.view import View, Viewer
from service.errors import Forbidden, NotFound, RefusedError, or_raise
from service.ops.long_work import LongWork
from service.players.access import Access
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.queries.narration import ToldEvent, ToldMove, ToldRound, events_in, moves_in, rounds_in
from service.queries.scenes import Scenes
from service.queries.sheets import Sheet, sheet_of
from service.queries.views import Views
from service.store.log import PAGE
from service.store.tables import Tables

T = TypeVar("T")
Told = TypeVar("Told", ToldEvent, ToldMove)

Seq = Annotated[int, Field(ge=0, le=10**15)]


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


@dataclass
class History:
    tables: Tables
    profiles: Profiles
    policy: Policy
    views: Views
    long_work: LongWork

    def replay(self, caller: Caller, table_id: str, seq: int, asked: Viewer) -> View:
        access = self.policy.access(table_id, caller)
        now, viewer = access.stored, access.viewer(asked)
        if not 1 <= seq <= now.table.seq:
            raise RefusedError(NotFound.NO_SUCH_EVENT(seq=seq, last=now.table.seq))
        return self.views.past(self.tables.replay(table_id, now.head, seq), viewer, now)

    def events(self, caller: Caller, table_id: str, query: EventsQuery) -> Events:
        access = self.policy.access(table_id, caller)
        viewer, translator = access.viewer(query.seat), self.views.translator(access, query.names)
        commits = self.tables.commits(access.stored, query.after, min(PAGE, query.limit + 1))
        game, names = access.stored.table.game, partial(self.profiles.names, at=access.stored)
        scenes = Scenes(access.stored.table, partial(self.tables.table_at, table_id))
        told = events_in(game, commits, viewer, translator, query.after, names, scenes)
        page, after = _page(told, query)
        return Events(events=page, next=after)

    def moves(self, caller: Caller, table_id: str, query: MovesQuery) -> Moves | bytes:
        access = self.policy.access(table_id, caller)
        # Finding one round means reading all that comes before it.
        unread = query.after if query.round is not None else access.stored.table.seq
        return self._read(access, query, self._moves, query, skipping=unread)

    def rounds(self, caller: Caller, table_id: str, wording: Wording) -> Rounds | bytes:
        return self._read(self.policy.access(table_id, caller), wording, self._rounds)

    def sheet(self, caller: Caller, table_id: str, number: int, wording: Wording) -> Sheet | bytes:
        access = self.policy.access(table_id, caller)
        table, translator = access.stored.table, self.views.translator(access, wording.names)
        or_raise(no_such_round(table, number))
        # The sheet of a round that is over never changes, so any version of the table will do.
        arguments = self._sheet, table_id, translator, number
        return self.long_work.on_table(caller.address, table.seq, None, *arguments)

    def script(
        self, caller: Caller, table_id: str, number: int, wording: Wording
    ) -> RoundScript | bytes:
        if not (access := self.policy.access(table_id, caller)).sees_all_cards:
            raise RefusedError(Forbidden.STILL_HIDDEN())
        or_raise(no_such_round(access.stored.table, number))
        return self._read(access, wording, self._script, number)

    def _read(
        self,
        access: Access,
        wording: Wording,
        work: Callable[..., T],
        *args: Hashable,
        skipping: int = 0,
    ) -> T | bytes:
        """Do work that reads the table's events, but for the first `skipping`."""
        table, translator = access.stored.table, self.views.translator(access, wording.names)
        size, version = table.seq - skipping, access.stored.hash
        return self.long_work.on_table(
            access.caller.address, size, version, work, table.id, translator, *args
        )

    def _moves(self, table_id: str, translator: Translator, query: MovesQuery) -> Moves:
        stored = self.tables.load(table_id)
        commits, number = self.tables.commits(stored, query.after), 0
        if (first := next(commits, None)) and first.first_seq > 1:
            number = self.tables.at(table_id, first.first_seq - 1).state.table.match.round_number
        commits, has_ended = chain([first] if first else [], commits), bool(stored.table.closing)
        told = moves_in(stored.table.game, commits, translator, number, has_ended=has_ended)
        if (wanted := query.round) is not None:
            told = dropwhile(lambda move: move.round < wanted, told)
            told = takewhile(lambda move: move.round == wanted, told)
        page, after = _page(told, query)
        return Moves(moves=page, next=after)

    def _rounds(self, table_id: str, translator: Translator) -> Rounds:
        stored = self.tables.load(table_id)
        commits = self.tables.commits(stored)
        rounds = rounds_in(stored.table.game, commits, translator, Scenes(stored.table))
        return Rounds(rounds=list(rounds))

    def _sheet(self, table_id: str, translator: Translator, number: int) -> Sheet:
        stored = self.tables.load(table_id)
        return sheet_of(stored.table, self.tables.events(stored), number, translator)

    def _script(self, table_id: str, translator: Translator, number: int) -> RoundScript:
        stored = self.tables.load(table_id)
        return round_script(stored.table, self.tables.events(stored), number, translator.names)


def _page(items: Iterator[Told], paging: Paging) -> tuple[list[Told], int | None]:
    page = list(islice(items, paging.limit))
    return page, page[-1].seq if next(items, None) else None
