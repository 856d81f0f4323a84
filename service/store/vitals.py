"""Signs of life, and the counters that all processes add to."""

import threading
from dataclasses import dataclass
from typing import Literal

from service.store import keys
from service.store.connection import Database

Role = Literal["api", "feed", "jobs"]

PULSE_LIFE_MS = 3000


@dataclass(frozen=True, slots=True)
class Pulse:
    """Some process of a role has been at work without a break from `since` to `last`."""

    since: int
    last: int


class Counts:
    """What one process has counted and not yet added to the totals."""

    def __init__(self) -> None:
        self._amounts: dict[str, float] = {}
        self._lock = threading.Lock()

    def add(self, name: str, amount: float) -> None:
        with self._lock:
            self._amounts[name] = self._amounts.get(name, 0) + amount

    def drain(self) -> dict[str, float]:
        with self._lock:
            amounts, self._amounts = self._amounts, {}
        return amounts


class Vitals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def beat(self, role: Role, pulse: Pulse) -> None:
        self._database.redis.set(keys.pulse(role), f"{pulse.since} {pulse.last}", px=PULSE_LIFE_MS)

    def add_counts(self, counts: Counts) -> None:
        pipeline = self._database.pipeline()
        for name, amount in counts.drain().items():
            pipeline.hincrbyfloat(keys.METRICS, name, amount)
        pipeline.execute()

    def pulse(self, role: Role) -> Pulse | None:
        found = self._database.redis.get(keys.pulse(role))
        return Pulse(*map(int, found.split())) if found else None

    def counts(self) -> dict[str, float]:
        found = self._database.redis.hgetall(keys.METRICS)
        return {name.decode(): float(value) for name, value in found.items()}
