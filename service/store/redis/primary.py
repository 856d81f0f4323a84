"""Keeping a pool's connections on the primary, behind one address or wherever Sentinel says."""

import threading
import time
from collections.abc import Callable
from typing import Any

from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ReadOnlyError
from redis.exceptions import TimeoutError as RedisTimeoutError

# A primary that Sentinel has replaced takes writes for some 10 s more, and gives no sign.
LOOKUP_SECONDS = 0.5

Address = tuple[str, int]


class Primary:
    """`epoch` rises whenever it may have moved. A connection from an earlier one is made anew."""

    def __init__(self) -> None:
        self.epoch = 0
        self.discover: Callable[[], Address] | None = None
        self.may_be_replaced: Callable[[], bool] = lambda: False
        self._address: Address | None = None
        self._next_lookup = 0.0
        self._looking = threading.Lock()

    def reconnect_all(self) -> None:
        self.epoch += 1

    def connection_class(self, base: Any) -> Any:
        primary = self

        class PrimaryConnection(base):  # type: ignore[misc]
            epoch = -1

            def connect(self) -> None:
                """A pool calls this each time that it lends the connection."""
                primary._look_up()
                if self.epoch != primary.epoch:
                    self.epoch = primary.epoch
                    self.disconnect()
                    if primary._address:
                        self.host, self.port = primary._address
                super().connect()

            def read_response(self, *arguments: Any, **options: Any) -> Any:
                try:
                    return super().read_response(*arguments, **options)
                except (ReadOnlyError, RedisTimeoutError):
                    # The others reconnect too: one that only reads or listens is never told.
                    if self.epoch == primary.epoch:
                        primary.reconnect_all()
                    raise

        return PrimaryConnection

    def _look_up(self) -> None:
        """One caller asks, while the rest go on with the last answer."""
        if self.discover is None or time.monotonic() < self._next_lookup:
            return
        if self._looking.acquire(blocking=False):
            try:
                self._move_to(self.discover)
            finally:
                self._looking.release()
        elif self._address is None:
            self._move_to(self.discover)

    def _move_to(self, discover: Callable[[], Address]) -> None:
        try:
            address = discover()
        except RedisConnectionError:
            if self._address is None:
                raise
            address = self._address  # Play does not depend on the Sentinels being up.
        if address != self._address:
            self._address = address
            self.reconnect_all()
        self._next_lookup = time.monotonic() + LOOKUP_SECONDS
