"""Signs of life, the time and outages that they show, and the counters of all processes."""

import threading
from dataclasses import dataclass
from typing import Literal

from service.clock import SteadyClock
from service.errors import REDIS_ERRORS
from service.store.redis import keys
from service.store.redis.connection import RedisStore, Script

Role = Literal["api", "feed", "jobs"]

BEAT_MS = 500
HEARTBEAT_LIFE_MS = 3000
# A shorter silence may be no more than the pause between the beats of two processes.
SHORTEST_OUTAGE_MS = 2 * BEAT_MS
MOST_OUTAGES = 100

_BEAT = Script("beat")
_LATEST_TIME = Script("latest_time")
_NOTE_OUTAGE = Script("note_outage")
_COUNT = Script("count")


@dataclass(frozen=True, slots=True)
class Heartbeat:
    """Some process of a role has been at work without a break from `since` to `last`."""

    since: int
    last: int


class Counts:
    """What one process has counted and not yet added to the totals."""

    def __init__(self) -> None:
        self._amounts: dict[tuple[str, str], float] = {}
        self._lock = threading.Lock()

    def add(self, counter: str, label: str, amount: float = 1) -> None:
        with self._lock:
            self._amounts[counter, label] = self._amounts.get((counter, label), 0) + amount

    def drain(self) -> dict[tuple[str, str], float]:
        with self._lock:
            amounts, self._amounts = self._amounts, {}
        return amounts


class Heartbeats(RedisStore):
    def beat(self, role: Role, heartbeat: Heartbeat) -> None:
        # This comes first, so that whoever sees the heartbeat also sees the outage that it ends.
        self._client.run(
            _BEAT,
            (keys.LATEST_TIME, keys.OUTAGES),
            *(role, heartbeat.since, heartbeat.last, SHORTEST_OUTAGE_MS, MOST_OUTAGES),
        )
        span = f"{heartbeat.since} {heartbeat.last}"
        self._client.redis.set(keys.derived("pulse", role), span, px=HEARTBEAT_LIFE_MS)

    def latest_time(self) -> int:
        """Return the time by the clock that is furthest on, even if its process has ended."""
        told, written, wall = map(int, self._client.run(_LATEST_TIME, [keys.LATEST_TIME]))
        # Redis's clock may be set too, so it is trusted for the length of one beat only.
        return told + int(SteadyClock.PACE * min(max(wall - written, 0), BEAT_MS))

    def downtime_since(self, start: int) -> int:
        """Add up the milliseconds after `start` that fell in outages which have ended."""
        stored = self._client.redis.lrange(keys.OUTAGES, 0, -1)
        total = 0
        for began, ended in sorted(tuple(map(int, each.split())) for each in stored):
            total += max(0, ended - max(began, start))
            start = max(start, ended)  # An import's outage may overlap others.
        return total

    def note_outage(self, began: int, ended: int) -> None:
        self._client.run(_NOTE_OUTAGE, (keys.LATEST_TIME, keys.OUTAGES), began, ended, MOST_OUTAGES)

    def add_counts(self, counts: Counts) -> None:
        if not (amounts := counts.drain()):
            return
        try:
            words = (word for name, n in amounts.items() for word in (" ".join(name), str(n)))
            self._client.run(_COUNT, [keys.METRICS], *words)
        except REDIS_ERRORS:
            for name, amount in amounts.items():
                counts.add(*name, amount)
            raise

    def heartbeat(self, role: Role) -> Heartbeat | None:
        found = self._client.redis.get(keys.derived("pulse", role))
        return Heartbeat(*map(int, found.split())) if found else None

    def counts(self) -> dict[str, float]:
        found = self._client.redis.hgetall(keys.METRICS)
        return {name.decode(): float(value) for name, value in found.items()}
