"""Waking the requests that wait on a table. A wake-up may be lost; the stream is the truth."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from redis.exceptions import TimeoutError as RedisTimeoutError

from service import logs
from service.errors import OUTAGES
from service.store import keys
from service.store.connection import Database

RECONNECT_SECONDS = 0.5
QUIET_SECONDS = 30


class Bell:
    def __init__(self) -> None:
        self._rung = threading.Event()
        self._heard = 0
        self._is_doubtful = False

    def ring(self, seq: int | None) -> None:
        """None says that wake-ups may have been missed."""
        if seq is None:
            self._is_doubtful = True
        elif seq <= self._heard:
            return
        else:
            self._heard = seq
        self._rung.set()

    def wait(self, seconds: float) -> int | None:
        """The `seq` that the table is said to have reached, or None if there is no such news."""
        is_rung = self._rung.wait(seconds)
        self._rung.clear()
        is_sure, self._is_doubtful = is_rung and not self._is_doubtful, False
        return self._heard if is_sure else None


class Wakeups:
    """One subscription serves the whole process. It starts when something first waits."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._bells: dict[str, set[Bell]] = {}
        self._lock = threading.Lock()
        self._listener: threading.Thread | None = None

    @contextmanager
    def watching(self, table_id: str) -> Iterator[Bell]:
        bell = Bell()
        with self._lock:
            self._bells.setdefault(table_id, set()).add(bell)
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen, daemon=True)
                self._listener.start()
        try:
            yield bell
        finally:
            with self._lock:
                self._bells[table_id].discard(bell)
                if not self._bells[table_id]:
                    del self._bells[table_id]

    def ring(self, table_id: str, seq: int | None) -> None:
        for bell in tuple(self._bells.get(table_id, ())):
            bell.ring(seq)

    def _listen(self) -> None:
        while True:
            try:
                self._relay()
            except OUTAGES as outage:
                logs.warning("The subscription to wake-ups was lost", error=str(outage))
            time.sleep(RECONNECT_SECONDS)

    def _relay(self) -> None:
        with self._database.pubsub() as subscription:
            subscription.subscribe(keys.WAKE_CHANNEL)
            # Read directly: `get_message` would cost each move as much as its signature.
            connection = subscription.connection
            while True:
                try:
                    reply = connection.read_response(
                        timeout=QUIET_SECONDS, disconnect_on_error=False
                    )
                except RedisTimeoutError:
                    subscription.ping()
                else:
                    self._hear(reply)

    def _hear(self, reply: list[Any]) -> None:
        match reply:
            case [b"message", _, news]:
                table_id, seq, *sender = news.decode().split()
                if sender != [self._database.sender]:
                    self.ring(table_id, int(seq))
            case [b"subscribe", *_]:
                for table_id in tuple(self._bells):
                    self.ring(table_id, None)
