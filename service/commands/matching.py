"""Putting seekers at tables.

A match takes its seeks out of their queue, opens its table, and ends when that starts or closes.
Each step is stored only if the seeks are as they were read, and the table alone decides between
its last join and its closing. So any process may do any step, twice, or die between two.
"""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from domain.table.commands import Abandon
from domain.table.state import Table
from service import logs
from service.clock import SteadyClock
from service.commands.new_table import NewTables
from service.commands.requests import NewTable
from service.commands.seek_groups import groups
from service.commands.write import TableWriter
from service.errors import (
    REDIS_ERRORS,
    CommandRefusedError,
    CorruptTableError,
    RefusedError,
    Unavailable,
)
from service.players.profiles import Profiles
from service.store.redis.heartbeats import Heartbeats
from service.store.redis.seeks import SeekStore
from service.store.seek import Match, Seek, Terms
from service.store.tables import Tables

# A seek expires when nobody has asked after it for this long.
UNASKED_MS = 30_000
SIT_DOWN_MS = 20_000
TURN_SECONDS = 60


@dataclass
class Matchmaker:
    clock: SteadyClock
    seek_store: SeekStore
    heartbeats: Heartbeats
    profiles: Profiles
    tables: Tables
    new_tables: NewTables
    writer: TableWriter
    # When the seeks last could not be read. In a Cluster, the API may have been up all the while.
    _unreachable_at: int = 0

    def run(self) -> None:
        """Take each match as far as it can go, and make new ones. A failure holds up no other."""
        matches: dict[Match, list[Seek]] = defaultdict(list)
        queues: dict[Terms, list[Seek]] = defaultdict(list)
        try:
            for seek in self.seek_store.live():
                (matches[seek.match] if seek.match else queues[seek.terms]).append(seek)
        except REDIS_ERRORS:
            self._unreachable_at = self.clock.now()
            raise
        steps = [partial(self._advance, *each) for each in matches.items()]
        steps += [partial(self._match, *each) for each in queues.items()]
        failure = None
        for step in steps:
            try:
                step()
            except Exception as error:
                failure = error
        if failure:
            raise failure

    def advance(self, match: Match) -> None:
        if seeks := [seek for seek in self.seek_store.live() if seek.match == match]:
            self._advance(match, seeks)

    def _match(self, terms: Terms, queue: Sequence[Seek]) -> None:
        asked = self.seek_store.last_asked(terms)
        profiles = self.profiles.of(seek.player for seek in queue)
        allowed = {None, *(id for id, each in profiles.items() if each.name and not each.banned)}
        ready = []
        for seek in queue:
            is_forgotten = self._has_passed(UNASKED_MS, asked.get(seek.id, seek.since))
            if is_forgotten or seek.player not in allowed:
                self.seek_store.replace([seek.expired()])
            else:
                ready.append(seek)
        for group in groups(ready, profiles, self.clock.now()):
            match = Match(key=secrets.token_hex(32))
            # The ids are digests, so nobody picks a seat or a partner by when it asks.
            by_seat = enumerate(sorted(group, key=lambda seek: seek.id))
            seeks = [seek.changed(match=match, seat=seat) for seat, seek in by_seat]
            if self.seek_store.replace(seeks):
                self._advance(match, seeks)

    def _advance(self, match: Match, seeks: Sequence[Seek]) -> None:
        try:
            changed = self._settle(match, seeks) if match.table else self._open(match, seeks)
        except (RefusedError, CorruptTableError) as error:
            if isinstance(error, RefusedError) and error.refusal == Unavailable.TABLE_BUSY():
                return
            # Its game may have been played, so nobody goes back to the queue.
            logs.warning("A match has no table, and its seeks expire", error=str(error))
            changed = [seek.expired() for seek in seeks]
        if changed:
            self.seek_store.replace(changed)

    def _open(self, match: Match, seeks: Sequence[Seek]) -> list[Seek]:
        if any(seek.is_withdrawn for seek in seeks):  # Nobody has been told of this match.
            return [_after_failure(seek, is_blameless=True) for seek in seeks]
        request = NewTable(**dict(seeks[0].terms), private=True, turn_seconds=TURN_SECONDS)
        invitations = [match.invitation(seat) for seat in range(request.seats)]
        # Otherwise one account could seek, and another sit down whatever its rating and blocks.
        by_seat = sorted(seeks, key=lambda seek: seek.seat)
        players = [
            seek.player for seek in by_seat if seek.player and (request.rated or request.club)
        ]
        table = self.new_tables.open_matched(match.key, request, invitations, players)
        opened = Match(key=match.key, table=table, opened_at=self.clock.now())
        return [seek.changed(match=opened) for seek in seeks]

    def _settle(self, match: Match, seeks: Sequence[Seek]) -> list[Seek]:
        """Return the seeks as the table has left them, or none while it waits."""
        table = self.tables.load(match.table or "").table
        if table.status == "waiting" and (closing := self._closing(match, seeks, table)):
            with suppress(CommandRefusedError):  # It has just started, or been closed.
                self.writer.by_table(table.id, closing)
            table = self.tables.load(table.id).table
        if table.match.round_number:
            return [seek.changed(is_over=True) for seek in seeks]
        if not table.closing:
            return []
        return [_after_failure(seek, is_blameless=_is_blameless(table, seek)) for seek in seeks]

    def _closing(self, match: Match, seeks: Sequence[Seek], table: Table) -> Abandon | None:
        if any(seek.is_withdrawn or not _is_blameless(table, seek) for seek in seeks):
            return Abandon("cancelled")
        return Abandon("never_started") if self._has_passed(SIT_DOWN_MS, match.opened_at) else None

    def _has_passed(self, length: int, start: int) -> bool:
        """Time counts against a seeker only once the API is known to have been there for it."""
        if self.clock.now() < max(start, self._unreachable_at) + length:
            return False
        api = self.heartbeats.heartbeat("api")
        return bool(api and api.last >= start + length + self.heartbeats.downtime_since(start))


def _is_blameless(table: Table, seek: Seek) -> bool:
    """Whether it sits there, or has neither given up its seat nor run out of time to take it."""
    seat = table.seats[seek.seat]
    return not seat.is_free or (seat.kept and table.closing != "never_started")


def _after_failure(seek: Seek, *, is_blameless: bool) -> Seek:
    return seek.changed(match=None) if is_blameless and not seek.is_withdrawn else seek.expired()
