"""Who is at a table: when each seat's person was last heard from."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

from domain.table.state import Table
from service.clock import SteadyClock
from service.store.redis import keys
from service.store.redis.connection import RedisClient
from service.store.redis.wakeups import Wakeups

PRESENT_MS = 60_000


@dataclass
class Presence:
    """Sightings go to Redis with the process's heartbeat, so that they cost a move no trip."""

    clock: SteadyClock
    redis_client: RedisClient
    wakeups: Wakeups
    _unsent: dict[str, tuple[Table, int]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def note(self, table: Table, seat: int) -> None:
        if (occupancy := table.seats[seat].occupancy) is not None:
            with self._lock:
                self._unsent[keys.presence(table.id, occupancy)] = table, self.clock.now()

    def send(self) -> None:
        """Write the sightings, and wake the readers of each table to which somebody came back."""
        with self._lock:
            sightings, self._unsent = self._unsent, {}
        pipeline = self.redis_client.pipeline()
        for key, (_, at) in sightings.items():
            pipeline.set(key, at, px=PRESENT_MS, get=True)
        tables = (table for table, _ in sightings.values())
        for table, before in zip(tables, pipeline.execute(), strict=True):
            if not self._is_recent(before) and not self._is_recent(table.created_at):
                self.wakeups.announce(table.id)

    def at(self, table: Table) -> tuple[bool, ...]:
        return self.at_each([table])[0]

    def at_each(self, tables: Sequence[Table]) -> list[tuple[bool, ...]]:
        """Say by seat who is there. At a new table, all have only just joined."""
        names = [
            [keys.presence(t.id, each.occupancy) if each.occupancy else "" for each in t.seats]
            for t in tables
        ]
        last: dict[str, bytes | int | None] = {}
        for table, seats in zip(tables, names, strict=True):
            for key in filter(None, seats):
                _, last[key] = self._unsent.get(key, (table, table.created_at))
        if unknown := [key for key in last if not self._is_recent(last[key])]:
            pipeline = self.redis_client.pipeline()
            for key in unknown:
                pipeline.get(key)
            last |= zip(unknown, pipeline.execute(), strict=True)
        return [tuple(self._is_recent(last.get(key)) for key in seats) for seats in names]

    def _is_recent(self, at: bytes | int | None) -> bool:
        return at is not None and self.clock.now() - int(at) < PRESENT_MS
