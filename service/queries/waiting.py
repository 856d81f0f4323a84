"""Waiting for a table to move: once, for a long poll, or for as long as it lasts."""

import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated, NamedTuple

from pydantic import Field

from domain.language import Translator
from domain.model import Model
from domain.table.view import View
from domain.times import Stamp, stamp
from service.clock import yielding
from service.errors import RefusedError, Unauthenticated
from service.ops.limits import charge_for_events, held_open
from service.ops.long_work import MOST_SHORT_EVENTS
from service.players.callers import Caller
from service.players.policy import access_to
from service.players.tokens import Ticket, read_ticket, write_ticket
from service.queries.history import Seq, Wording, translator_for
from service.queries.narration import ToldEvent, events_in
from service.queries.ruling_news import RulingNews, RulingWatch
from service.queries.views import present_view
from service.store.folding import StoredTable
from service.wiring import Service

LONGEST_WAIT_SECONDS = 30
EVENTS_A_BATCH = 200
TICKET_MS = 3_600_000

Wait = Annotated[
    float, Field(ge=0, allow_inf_nan=False, description="Seconds to wait; more than 30 means 30.")
]
Rematch = Annotated[bool, Field(description="At an ended table, go on waiting for its rematch.")]


class ViewQuery(Model):
    after: Seq | None = Field(default=None, description="Wait for an event after this `seq`.")
    wait: Wait = 0
    rematch: Rematch = False


class StreamQuery(Wording):
    after: Seq | None = Field(default=None, description="Start after this `seq`, not from now.")
    rematch: Rematch = False
    ticket: str | None = Field(default=None, description="In place of a token, for `EventSource`.")


class NewTicket(Model):
    ticket: str = Field(description="Send it as `?ticket=` to this table's stream.")
    expires_at: Stamp = Field(description="No stream can be opened with it after this.")


class Batch(NamedTuple):
    """With neither events nor a view, a heartbeat."""

    # The last event that the reader has had once it has this batch.
    reaches: int
    events: list[ToldEvent]
    view: View | None
    is_rematch: bool = False
    rulings: Sequence[RulingNews] = ()


def look(service: Service, caller: Caller, table_id: str, query: ViewQuery) -> View:
    if query.after is None or not query.wait:
        stored = service.tables.load(table_id)
        return present_view(service, stored, access_to(service, stored, caller).seat)
    give_up = time.monotonic() + min(query.wait, LONGEST_WAIT_SECONDS)
    with held_open(service, caller.address), service.wakeups.watching(table_id) as waiter:
        reached = None
        while True:
            stored = service.tables.load(table_id, reached)
            seat, left = access_to(service, stored, caller).seat, give_up - time.monotonic()
            if stored.table.seq > query.after or stored.table.closing or left <= 0:
                shown = present_view(service, stored, seat)
                if shown.seq > query.after or shown.rematch or not query.rematch or left <= 0:
                    return shown
            reached = waiter.wait(min(left, service.settings.heartbeat_seconds))


def issue_ticket(service: Service, caller: Caller, table_id: str) -> NewTicket:
    access = access_to(service, service.tables.load(table_id), caller)
    occupancy = None if access.seat is None else access.stored.table.seats[access.seat].occupancy
    ticket = Ticket(service.now() + TICKET_MS, occupancy, access.player or "", access.device)
    return NewTicket(
        ticket=write_ticket(access.stored, ticket), expires_at=stamp(ticket.expires_at)
    )


def follow(
    service: Service, caller: Caller, table_id: str, query: StreamQuery
) -> Generator[Batch, None, None]:
    """A view at once, then batches of events until the table ends. For a ticket, maybe nothing."""
    caller = replace(caller, ticket=query.ticket)
    with held_open(service, caller.address), service.wakeups.watching(table_id) as waiter:
        stored = service.tables.load(table_id)
        shown = present_view(service, stored, access_to(service, stored, caller).seat)
        if query.ticket and _has_all(service, stored, query):
            return
        sent = stored.table.seq if query.after is None else min(query.after, stored.table.seq)
        if (backlog := stored.table.seq - sent) > MOST_SHORT_EVENTS:
            charge_for_events(service, caller.address, backlog)
        watch = RulingWatch(service, stored)
        reached: int | None = stored.table.seq
        yield Batch(sent, [], shown)
        while True:
            # Asked each time, because a token dies when its player leaves or revokes it.
            seat = access_to(service, stored, caller).seat
            if stored.table.seq > sent:
                yield from _batches(
                    service, stored, seat, translator_for(service, stored, caller, query), sent
                )
                sent = stored.table.seq
            if (reached is None or stored.table.closing) and (rulings := watch.news(stored)):
                yield Batch(sent, [], present_view(service, stored, seat), rulings=rulings)
            if stored.table.closing and not query.rematch:
                return
            if stored.table.closing and (shown := present_view(service, stored, seat)).rematch:
                yield Batch(sent + 1, [], shown, is_rematch=True)
                return
            reached = waiter.wait(service.settings.heartbeat_seconds)
            if reached is None:
                yield Batch(sent, [], None)
            before, stored = stored, service.tables.load(table_id, reached)
            if stored.table.seq <= before.table.seq and stored.hash != before.hash:
                return  # Redis was restored to an earlier state; the client must start again.


def _batches(
    service: Service, stored: StoredTable, seat: int | None, translator: Translator, after: int
) -> Iterator[Batch]:
    commits = yielding(service.tables.commits(stored, after))
    told = events_in(stored.table.game, commits, seat, translator, after, service.profiles.names)
    while events := list(islice(told, EVENTS_A_BATCH)):
        is_last = events[-1].seq == stored.table.seq
        yield Batch(
            events[-1].seq, events, present_view(service, stored, seat) if is_last else None
        )


def _has_all(service: Service, stored: StoredTable, query: StreamQuery) -> bool:
    """Refuses a ticket that has expired. The news of a rematch counts as one more event."""
    ticket = read_ticket(stored, query.ticket or "")
    if ticket is None or ticket.expires_at < service.now():
        raise RefusedError(Unauthenticated.WRONG_TICKET())
    return bool(stored.table.closing) and (query.after or 0) >= stored.table.seq + query.rematch
