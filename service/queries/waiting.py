"""Waiting for a table to move: once, for a long poll, or for as long as it lasts."""

import time
from collections.abc import Generator
from itertools import islice
from typing import Annotated, NamedTuple

from pydantic import Field

from domain.model import Model
from domain.table.view import View
from service.clock import yielding
from service.ops.limits import charge_for_events, held_open
from service.ops.long_work import MOST_SHORT_EVENTS
from service.players.callers import Caller
from service.players.policy import access_to
from service.queries.history import Seq, Wording, translator_for
from service.queries.narration import ToldEvent, events_in
from service.queries.views import present_view
from service.wiring import Service

LONGEST_WAIT_SECONDS = 30
EVENTS_A_BATCH = 200

Wait = Annotated[
    float, Field(ge=0, allow_inf_nan=False, description="Seconds to wait; more than 30 means 30.")
]


class ViewQuery(Model):
    after: Seq | None = Field(default=None, description="Wait for an event after this `seq`.")
    wait: Wait = 0


class StreamQuery(Wording):
    after: Seq | None = Field(default=None, description="Start after this `seq`, not from now.")


class Batch(NamedTuple):
    """With neither events nor a view, a heartbeat."""

    # The last event that the reader has had once it has this batch.
    reaches: int
    events: list[ToldEvent]
    view: View | None


def look(service: Service, caller: Caller, table_id: str, query: ViewQuery) -> View:
    if query.after is None or not query.wait:
        stored = service.tables.load(table_id)
        return present_view(service, stored, access_to(stored, caller).seat)
    give_up = time.monotonic() + min(query.wait, LONGEST_WAIT_SECONDS)
    with held_open(service, caller.address), service.wakeups.watching(table_id) as waiter:
        reached = None
        while True:
            stored = service.tables.load(table_id, reached)
            seat, left = access_to(stored, caller).seat, give_up - time.monotonic()
            if stored.table.seq > query.after or stored.table.closing or left <= 0:
                return present_view(service, stored, seat)
            reached = waiter.wait(min(left, service.settings.heartbeat_seconds))


def follow(
    service: Service, caller: Caller, table_id: str, query: StreamQuery
) -> Generator[Batch, None, None]:
    """A view at once, then batches of events until the table ends."""
    with held_open(service, caller.address), service.wakeups.watching(table_id) as waiter:
        stored = service.tables.load(table_id)
        sent = stored.table.seq if query.after is None else min(query.after, stored.table.seq)
        if (backlog := stored.table.seq - sent) > MOST_SHORT_EVENTS:
            charge_for_events(service, caller.address, backlog)
        yield Batch(sent, [], present_view(service, stored, access_to(stored, caller).seat))
        while True:
            # Asked each time, because a token dies when its player leaves.
            seat = access_to(stored, caller).seat
            commits, translator = (
                service.tables.commits(stored, sent),
                translator_for(stored, caller, query),
            )
            told = events_in(stored.table.game, yielding(commits), seat, translator, sent)
            while events := list(islice(told, EVENTS_A_BATCH)):
                sent = events[-1].seq
                is_last = sent == stored.table.seq
                yield Batch(sent, events, present_view(service, stored, seat) if is_last else None)
            if stored.table.closing:
                return
            reached = waiter.wait(service.settings.heartbeat_seconds)
            if reached is None:
                yield Batch(sent, [], None)
            before, stored = stored, service.tables.load(table_id, reached)
            if stored.table.seq <= before.table.seq and stored.hash != before.hash:
                return  # Redis was restored to an earlier state; the client must start again.
