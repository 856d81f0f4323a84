"""The sign that a rebuild is under way, which outlasts one that dies."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from service.clock import SteadyClock
from service.errors import REDIS_ERRORS
from service.store.redis import keys
from service.store.redis.connection import RedisClient

LEASE_SECONDS = 5


@dataclass
class RebuildLease:
    redis_client: RedisClient
    clock: SteadyClock

    @contextmanager
    def held(self) -> Iterator[None]:
        """Renew the lease during the block, and give it up only if the block succeeds."""
        self._renew()
        stop = threading.Event()
        renewing = threading.Thread(target=self._keep_renewing, args=(stop,), daemon=True)
        renewing.start()
        try:
            yield
        finally:
            stop.set()
            renewing.join()
        self.redis_client.redis.delete(keys.REBUILD_LEASE)

    def take_if_stale(self) -> bool:
        """Take over a lease that has run out. Of several that try at once, one gets it."""
        redis = self.redis_client.redis
        until = redis.get(keys.REBUILD_LEASE)
        if until is None or (until.isdigit() and int(until) > self.clock.now()):
            return False
        return bool(redis.set(keys.REBUILD_LEASE, self._end(), xx=True, get=True) == until)

    def _keep_renewing(self, stop: threading.Event) -> None:
        while not stop.wait(LEASE_SECONDS / 5):
            with suppress(*REDIS_ERRORS):  # The rebuild meets the same outage, and reports it.
                self._renew()

    def _renew(self) -> None:
        self.redis_client.redis.set(keys.REBUILD_LEASE, self._end())

    def _end(self) -> int:
        return self.clock.now() + LEASE_SECONDS * 1000
