"""Signs of life, and the counters that all processes add to."""

import threading
from dataclasses import dataclass
from typing import Literal

from service.store.redis import keys
from service.store.redis.connection import RedisClient

Role = Literal["api", "feed", "jobs"]

HEARTBEAT_LIFE_MS = 3000


@dataclass(frozen=True, slots=True)
class Heartbeat:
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


class Heartbeats:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def beat(self, role: Role, heartbeat: Heartbeat) -> None:
        self._client.redis.set(
            keys.heartbeat(role), f"{heartbeat.since} {heartbeat.last}", px=HEARTBEAT_LIFE_MS
        )

    def add_counts(self, counts: Counts) -> None:
        pipeline = self._client.pipeline()
        for name, amount in counts.drain().items():
            pipeline.hincrbyfloat(keys.METRICS, name, amount)
        pipeline.execute()

    def heartbeat(self, role: Role) -> Heartbeat | None:
        found = self._client.redis.get(keys.heartbeat(role))
        return Heartbeat(*map(int, found.split())) if found else None

    def counts(self) -> dict[str, float]:
        found = self._client.redis.hgetall(keys.METRICS)
        return {name.decode(): float(value) for name, value in found.items()}
