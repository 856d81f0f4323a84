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

from domain.language import Translator
from domain.model import Model
from domain.table.view import View
from domain.times import Stamp, stamp
from service.clock import SteadyClock
from service.errors import RefusedError, Unauthenticated
from service.ops.limits import Limits
from service.ops.long_work import MOST_SHORT_EVENTS
from service.players.access import Access
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.players.tokens import Ticket, read_ticket, write_ticket
from service.queries.asides import Aside, Asides, Heard
from service.queries.dispute_news import DisputeNews
from service.queries.history import Seq, Wording
from service.queries.narration import ToldEvent, events_in
from service.queries.scenes import Scenes
from service.queries.views import Views
from service.settings import Settings
from service.store.folding import StoredTable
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
    stay: bool = Field(
        default=False, description="Stay after the end, for chat, rulings and each rematch."
    )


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
    notes: Sequence[Aside] = ()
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
    profiles: Profiles
    policy: Policy
    views: Views
    asides: Asides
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
            return self.views.present_to(self.policy.access(table_id, caller))
        give_up = time.monotonic() + min(query.wait, LONGEST_WAIT_SECONDS)
        with self.holding(caller.address, table_id) as waiter:
            reached = None
            while True:
                stored = self.tables.load(table_id, reached)
                access, left = self.policy.access_to(stored, caller), give_up - time.monotonic()
                if stored.table.seq > query.after or stored.table.closing or left <= 0:
                    view = self.views.present_to(access)
                    if view.seq > query.after or view.rematch or not query.rematch or left <= 0:
                        return view
                reached = waiter.wait(min(left, self.settings.heartbeat_seconds))

    def dispute_news(self, caller: Caller, table_id: str, query: NewsQuery) -> News:
        def read() -> list[DisputeNews]:
            access, heard = self.policy.access(table_id, caller), Heard(0, query.after)
            return self.asides.of_disputes(access, heard, query.names)[1]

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
        access, is_resumed = self.policy.access_to(stored, caller), query.after is not None
        heard = self.asides.so_far(access, resumes=is_resumed)
        view = self.views.present_to(access)
        if caller.ticket and self._has_all(stored, caller.ticket, query):
            return
        sent, rematch = self._start_after(caller, stored, query), view.rematch
        seconds, seats = self.settings.heartbeat_seconds, stored.table.seats
        look_at = 0 if is_resumed else time.monotonic() + seconds
        yield Batch(sent, [], view)
        while True:
            # Asked each time, because a token dies when its player leaves or revokes it.
            access = self.policy.access_to(stored, caller, may_lag=True)
            if stored.table.seq > sent:
                translator = self.views.translator(access, query.names)
                yield from self._batches(access, translator, sent)
                sent = stored.table.seq
            # A plain move brings no aside, so those are read only when something else wakes this.
            if stored.table.closing or stored.table.seats != seats or time.monotonic() >= look_at:
                look_at, seats = time.monotonic() + seconds, stored.table.seats
                yield from self._asides(access, heard, query)
            if stored.table.closing:
                rematch = yield from self._rematch_news(access, query, rematch)
                if not query.stay and (rematch or not query.rematch):
                    return
            if (reached := waiter.wait(seconds)) is None:
                look_at = 0
                yield Batch(sent, [], None)
            before, stored = stored, self.tables.load(table_id, reached)
            if stored.table.seq <= before.table.seq and stored.hash != before.hash:
                return  # Redis was restored to an earlier state; the client must start again.

    def _rematch_news(
        self, access: Access, query: Following, known: str | None
    ) -> Generator[Batch, None, str | None]:
        """Send the view of an ended table if its rematch is news, and return the rematch."""
        if not (query.stay or query.rematch):
            return None
        view = self.views.present_to(access)
        if query.stay and view.rematch != known:
            yield Batch(view.seq, [], view)
        elif not query.stay and view.rematch:
            yield Batch(view.seq + 1, [], view, is_rematch=True)
        return view.rematch

    def _start_after(self, caller: Caller, stored: StoredTable, query: Following) -> int:
        sent = stored.table.seq if query.after is None else min(query.after, stored.table.seq)
        if (backlog := stored.table.seq - sent) > MOST_SHORT_EVENTS:
            self.limits.charge_for_events(caller.address, backlog)
        return sent

    def _batches(self, access: Access, translator: Translator, after: int) -> Iterator[Batch]:
        """Spectators who are up to date, and read the same words, share one batch."""
        stored = access.stored
        is_up_to_date = stored.last and stored.last.first_seq == after + 1
        if access.seat is not None or stored.table.closing or not is_up_to_date:
            yield from self._new_batches(access, translator, after)
            return
        key = stored.hash, translator, self.views.names_at(stored)
        with self._lock:
            shared = self._shared.get(key)
        if shared is None:
            shared = list(self._new_batches(access, translator, after))
            with self._lock:
                self._shared[key] = shared
        yield from shared

    def _new_batches(self, access: Access, translator: Translator, after: int) -> Iterator[Batch]:
        stored = access.stored
        commits = self.tables.commits(stored, after)
        names = partial(self.profiles.names, at=stored)
        scenes = Scenes(stored.table, partial(self.tables.table_at, stored.table.id))
        told = events_in(stored.table.game, commits, access.seat, translator, after, names, scenes)
        while events := list(islice(told, EVENTS_A_BATCH)):
            view = self.views.present_to(access) if events[-1].seq == stored.table.seq else None
            yield Batch(events[-1].seq, events, view)

    def _asides(self, access: Access, heard: Heard, query: Following) -> Iterator[Batch]:
        stored, seq = access.stored, access.stored.table.seq
        rulings, disputes = self.asides.of_disputes(access, heard, query.names)
        if rulings:
            yield Batch(seq, [], self.views.present_to(access), notes=rulings)
        others: list[Aside] = [*disputes, *self.asides.of_chat(access, heard)]
        if query.stay or not stored.table.closing:
            others += self.asides.of_presence(access, heard)
        if others:
            yield Batch(seq, [], None, notes=others)

    def _has_all(self, stored: StoredTable, text: str, query: Following) -> bool:
        """Refuse an expired ticket, or say if its reader has every event and any rematch."""
        ticket = read_ticket(stored, text)
        if ticket is None or ticket.expires_at < self.clock.now():
            raise RefusedError(Unauthenticated.WRONG_TICKET())
        is_over = bool(stored.table.closing) and not query.stay
        return is_over and (query.after or 0) >= stored.table.seq + query.rematch
