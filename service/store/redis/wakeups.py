"""Waking the requests that wait on a table. A wake-up may be lost; the stream is the truth."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from service import logs
from service.errors import REDIS_ERRORS
from service.store.redis import keys
from service.store.redis.connection import RedisClient

RECONNECT_SECONDS = 0.5
QUIET_SECONDS = 1

# It is given the `seq` that was announced, or None if that is unknown.
Wake = Callable[[int | None], object]


def player_topic(player: str) -> str:
    """Name the topic that is announced when the list of a player's tables changes."""
    return f"player:{player}"


class Waiter:
    def __init__(self) -> None:
        self._woken = threading.Event()
        self._heard = 0
        self._is_doubtful = False

    def wake(self, seq: int | None) -> None:
        """A `seq` of None says that wake-ups may have been missed."""
        if seq is None:
            self._is_doubtful = True
        elif seq <= self._heard:
            return
        else:
            self._heard = seq
        self._woken.set()

    def wait(self, seconds: float) -> int | None:
        """Wait for a wake-up. Return the `seq` that it announced, or None if that is unknown."""
        is_woken = self._woken.wait(seconds)
        self._woken.clear()
        is_sure, self._is_doubtful = is_woken and not self._is_doubtful, False
        return self._heard if is_sure else None


class Wakeups:
    """One subscription serves the whole process. It starts when something first waits."""

    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._waiters: dict[str, set[Wake]] = {}
        self._lock = threading.Lock()
        self._listener: threading.Thread | None = None
        self._closed, self._is_subscribed = threading.Event(), False

    def close(self) -> None:
        self._closed.set()

    @contextmanager
    def watching(self, table_id: str) -> Iterator[Waiter]:
        waiter = Waiter()
        with self.calling(table_id, waiter.wake):
            yield waiter

    @contextmanager
    def calling(self, topic: str, wake: Wake) -> Iterator[None]:
        with self._lock:
            self._waiters.setdefault(topic, set()).add(wake)
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen, daemon=True)
                self._listener.start()
        try:
            yield
        finally:
            with self._lock:
                self._waiters[topic].discard(wake)
                if not self._waiters[topic]:
                    del self._waiters[topic]

    def wake(self, table_id: str, seq: int | None) -> None:
        for wake in tuple(self._waiters.get(table_id, ())):
            wake(seq)

    def announce(self, topic: str, reached: int = 0) -> None:
        """Wake, in every process, those who wait for news that is no event. With 0, all of them."""
        self._client.writer.publish(keys.WAKE_CHANNEL, f"{topic} {reached}")

    def _listen(self) -> None:
        while not self._closed.is_set():
            try:
                self._relay()
            except (*REDIS_ERRORS, OSError, ValueError) as outage:
                if self._is_subscribed and not self._closed.is_set():
                    logs.warning("The subscription to wake-ups was lost", error=str(outage))
                self._is_subscribed = False
            self._closed.wait(RECONNECT_SECONDS)

    def _relay(self) -> None:
        with self._client.pubsub() as subscription:
            subscription.subscribe(keys.WAKE_CHANNEL)
            epoch = self._client.primary.epoch
            while epoch == self._client.primary.epoch and not self._closed.is_set():
                if message := subscription.get_message(timeout=QUIET_SECONDS):
                    self._hear(message)
                else:
                    subscription.ping()

    def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "message":
            table_id, seq, *sender = message["data"].decode().split()
            if sender != [self._client.sender]:
                self.wake(table_id, int(seq) or None)
        elif message["type"] == "subscribe":
            self._is_subscribed = True
            for table_id in tuple(self._waiters):
                self.wake(table_id, None)
