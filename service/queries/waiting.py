"""Waiting for a table to move: once, for a long poll, or for as long as it lasts."""

import threading
import time
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Annotated, Any, TypeVar, cast

from cachetools import LRUCache
from pydantic import Field

from domain.disputes.state import Docket
from domain.language import Translator
from domain.model import Model
from domain.table.view import View
from domain.times import Stamp, stamp
from service.clock import SteadyClock
from service.errors import RefusedError, Unauthenticated
from service.ops.limits import Limits
from service.ops.long_work import MOST_SHORT_EVENTS
from service.players.callers import Caller
from service.players.policy import Access, Policy
from service.players.profiles import Profiles
from service.players.tokens import Ticket, read_ticket, write_ticket
from service.queries.dispute_news import DisputeNews, RulingNews, news_in, rulings_in
from service.queries.history import Seq, Wording
from service.queries.narration import ToldEvent, events_in
from service.queries.views import Views
from service.settings import Settings
from service.store.folding import StoredTable
from service.store.notes import Notes
from service.store.redis.wakeups import Waiter, Wakeups
from service.store.tables import Tables

T = TypeVar("T")

LONGEST_WAIT_SECONDS = 30
EVENTS_A_BATCH = 200
SHARED_BATCHES = 256
TICKET_MS = 3_600_000

Wait = Annotated[
    float, Field(ge=0, allow_inf_nan=False, description="Seconds to wait; more than 30 means 30.")
]
Rematch = Annotated[bool, Field(description="At an ended table, go on waiting for its rematch.")]


class ViewQuery(Model):
    after: Seq | None = Field(default=None, description="Wait for an event after this `seq`.")
    wait: Wait = 0
    rematch: Rematch = False


class Following(Wording):
    after: Seq | None = Field(default=None, description="Start after this `seq`, not from now.")
    rematch: Rematch = False


class StreamQuery(Following):
    ticket: str | None = Field(default=None, description="In place of a token, for `EventSource`.")


class NewTicket(Model):
    ticket: str = Field(description="Send it as `?ticket=` to this table's stream.")
    expires_at: Stamp = Field(description="No stream can be opened with it after this.")


class NewsQuery(Wording):
    after: Seq = Field(default=0, description="Start after this `number`.")
    wait: Wait = 0


class News(Model):
    news: list[DisputeNews]


@dataclass(eq=False)
class Batch:
    """One step of a stream. It is a heartbeat if it has no events, view or notes."""

    # The last event that the reader has had once it has this batch.
    reaches: int
    events: list[ToldEvent]
    view: View | None
    is_rematch: bool = False
    notes: Sequence[RulingNews | DisputeNews] = ()
    _encoded: dict[Any, Any] = field(default_factory=dict)

    def encoded(self, encode: Callable[["Batch"], T]) -> T:
        """All who read the same batch share its encoding too."""
        if encode not in self._encoded:
            self._encoded[encode] = encode(self)
        return cast(T, self._encoded[encode])


@dataclass
class Waiting:
    settings: Settings
    clock: SteadyClock
    tables: Tables
    notes: Notes
    profiles: Profiles
    policy: Policy
    views: Views
    limits: Limits
    wakeups: Wakeups

    def __post_init__(self) -> None:
        self._shared: LRUCache[Hashable, list[Batch]] = LRUCache(SHARED_BATCHES)
        self._lock = threading.Lock()

    @contextmanager
    def holding(self, address: str, table_id: str) -> Iterator[Waiter]:
        """Count a request that stays open, and have the table's changes wake it."""
        with self.limits.held_open(address), self.wakeups.watching(table_id) as waiter:
            yield waiter

    def view(self, caller: Caller, table_id: str, query: ViewQuery) -> View:
        if query.after is None or not query.wait:
            stored = self.tables.load(table_id)
            return self.views.present(stored, self.policy.access_to(stored, caller).seat)
        give_up = time.monotonic() + min(query.wait, LONGEST_WAIT_SECONDS)
        with self.holding(caller.address, table_id) as waiter:
            reached = None
            while True:
                stored = self.tables.load(table_id, reached)
                seat, left = self.policy.access_to(stored, caller).seat, give_up - time.monotonic()
                if stored.table.seq > query.after or stored.table.closing or left <= 0:
                    view = self.views.present(stored, seat)
                    if view.seq > query.after or view.rematch or not query.rematch or left <= 0:
                        return view
                reached = waiter.wait(min(left, self.settings.heartbeat_seconds))

    def dispute_news(self, caller: Caller, table_id: str, query: NewsQuery) -> News:
        def read() -> list[DisputeNews]:
            access = self.policy.access(table_id, caller)
            return self._news(access, self.notes.load(table_id), query.after, query.names)

        if not query.wait:
            return News(news=read())
        give_up = time.monotonic() + min(query.wait, LONGEST_WAIT_SECONDS)
        with self.holding(caller.address, table_id) as waiter:
            news = read()
            while not news and (left := give_up - time.monotonic()) > 0:
                # A wake-up that has a `seq` is a move's, and brings no news.
                if waiter.wait(min(left, self.settings.heartbeat_seconds)) is None:
                    news = read()
            return News(news=news)

    def issue_ticket(self, caller: Caller, table_id: str) -> NewTicket:
        access = self.policy.access(table_id, caller)
        stored = access.stored
        occupancy = None if access.seat is None else stored.table.seats[access.seat].occupancy
        ticket = Ticket(self.clock.now() + TICKET_MS, occupancy, access.player or "", access.device)
        return NewTicket(ticket=write_ticket(stored, ticket), expires_at=stamp(ticket.expires_at))

    def follow(
        self, caller: Caller, table_id: str, query: StreamQuery
    ) -> Generator[Batch, None, None]:
        with self.holding(caller.address, table_id) as waiter:
            yield from self.batches(replace(caller, ticket=query.ticket), table_id, query, waiter)

    def batches(
        self, caller: Caller, table_id: str, query: Following, waiter: Waiter
    ) -> Generator[Batch, None, None]:
        """Yield a view, then batches of events to the end. A ticket that has all gets none."""
        stored = self.tables.load(table_id)
        seat, docket = self.policy.access_to(stored, caller).seat, self.notes.load(table_id)
        view = self.views.present(stored, seat)
        if caller.ticket and self._has_all(stored, caller.ticket, query):
            return
        sent = self._start_after(caller, stored, query)
        # A `seq` does not say which news its reader has had, so one who resumes gets it all.
        heard = len(docket.history) if query.after is None else 0
        reached: int | None = stored.table.seq
        yield Batch(sent, [], view)
        while True:
            # Asked each time, because a token dies when its player leaves or revokes it.
            seat = (access := self.policy.access_to(stored, caller)).seat
            if stored.table.seq > sent:
                translator = self.views.translator(access, query.names)
                yield from self._batches(stored, seat, translator, sent)
                sent = stored.table.seq
            known = len(docket.history)
            if reached is None or stored.table.closing:
                docket = self.notes.load(table_id)
            yield from self._notes(access, docket, known, heard, query)
            heard = len(docket.history)
            if stored.table.closing and not query.rematch:
                return
            if stored.table.closing and (view := self.views.present(stored, seat)).rematch:
                yield Batch(sent + 1, [], view, is_rematch=True)
                return
            reached = waiter.wait(self.settings.heartbeat_seconds)
            if reached is None:
                yield Batch(sent, [], None)
            before, stored = stored, self.tables.load(table_id, reached)
            if stored.table.seq <= before.table.seq and stored.hash != before.hash:
                return  # Redis was restored to an earlier state; the client must start again.

    def _start_after(self, caller: Caller, stored: StoredTable, query: Following) -> int:
        sent = stored.table.seq if query.after is None else min(query.after, stored.table.seq)
        if (backlog := stored.table.seq - sent) > MOST_SHORT_EVENTS:
            self.limits.charge_for_events(caller.address, backlog)
        return sent

    def _batches(
        self, stored: StoredTable, seat: int | None, translator: Translator, after: int
    ) -> Iterator[Batch]:
        """Spectators who are up to date, and read the same words, share one batch."""
        is_up_to_date = stored.last and stored.last.first_seq == after + 1
        if seat is not None or stored.table.closing or not is_up_to_date:
            yield from self._new_batches(stored, seat, translator, after)
            return
        key = stored.hash, translator, self.views.names_at(stored)
        with self._lock:
            shared = self._shared.get(key)
        if shared is None:
            shared = list(self._new_batches(stored, seat, translator, after))
            with self._lock:
                self._shared[key] = shared
        yield from shared

    def _new_batches(
        self, stored: StoredTable, seat: int | None, translator: Translator, after: int
    ) -> Iterator[Batch]:
        commits = self.tables.commits(stored, after)
        names = partial(self.profiles.names, at=stored)
        told = events_in(stored.table.game, commits, seat, translator, after, names)
        while events := list(islice(told, EVENTS_A_BATCH)):
            view = self.views.present(stored, seat) if events[-1].seq == stored.table.seq else None
            yield Batch(events[-1].seq, events, view)

    def _notes(
        self, access: Access, docket: Docket, known: int, heard: int, query: Following
    ) -> Iterator[Batch]:
        """Send the rulings after the first `known` notes, and the news after the first `heard`."""
        stored, seq = access.stored, access.stored.table.seq
        if rulings := rulings_in(docket, known, seq):
            yield Batch(seq, [], self.views.present(stored, access.seat), notes=rulings)
        if news := self._news(access, docket, heard, query.names):
            yield Batch(seq, [], None, notes=news)

    def _news(self, access: Access, docket: Docket, after: int, names: bool) -> list[DisputeNews]:
        if len(docket.history) <= after:
            return []
        translator = self.views.translator(access, names)
        return news_in(docket, after, access.reads_complaint_of, translator)

    def _has_all(self, stored: StoredTable, text: str, query: Following) -> bool:
        """Refuse an expired ticket, or say if its reader has every event and any rematch."""
        ticket = read_ticket(stored, text)
        if ticket is None or ticket.expires_at < self.clock.now():
            raise RefusedError(Unauthenticated.WRONG_TICKET())
        return bool(stored.table.closing) and (query.after or 0) >= stored.table.seq + query.rematch
