"""How much each client has asked for lately, counted where all processes can see it."""

import threading
import time

from cachetools import LRUCache

from service.errors import REDIS_ERRORS
from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script

# A process draws this fraction of a limit at a time, so that most moves cost no extra round trip.
SHARES = 1000
MOST_CLIENTS = 10_000

_METER = Script("meter")


class Meters:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._lock = threading.Lock()
        # By meter: what this process has drawn and not used, and when that window ends.
        self._spare: LRUCache[str, tuple[int, float]] = LRUCache(MOST_CLIENTS)

    def charge(
        self, name: str, cost: int, limit: int, window_ms: int, *, exact: bool = False
    ) -> int:
        """Return 0 if the cost is allowed, or else the milliseconds until the window ends.

        An `exact` meter is always asked and lends no share, so at its limit it refuses a cost of 0.
        """
        if not exact and self._adjust_spare(name, -cost):
            return 0
        try:
            arguments = (cost, 0 if exact else limit // SHARES, limit, window_ms)
            meter = [keys.derived("meter", name)]
            drawn, left_ms, allowance = self._client.run(_METER, meter, *arguments)
        except REDIS_ERRORS:
            if self._client.is_cluster:
                return 0  # The meter's node is down, but the table's may well be up.
            raise
        if drawn > cost:
            self._adjust_spare(name, drawn - cost, time.monotonic() + left_ms / 1000)
        return 0 if allowance > 0 else int(left_ms)

    def _adjust_spare(self, name: str, change: int, new_end: float = 0) -> bool:
        with self._lock:
            spare, end = self._spare.get(name, (0, 0.0))
            spare = change + (spare if time.monotonic() < end else 0)
            if spare >= 0:
                self._spare[name] = spare, new_end or end
            return spare >= 0
