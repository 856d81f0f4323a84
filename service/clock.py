"""The time of day, and sharing a process's time between requests."""

import threading
import time
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeVar

T = TypeVar("T")

LONGEST_STRETCH_SECONDS = 0.001


@cache
def _pause_lock() -> threading.Lock:
    """Make the lock at its first use, since this module is imported before gevent patches."""
    return threading.Lock()


def now() -> int:
    """Return the milliseconds since 1970."""
    return time.time_ns() // 1_000_000


class SteadyClock:
    """The wall clock, except that it never goes back and never stands still.

    When the wall clock is set back this one runs on, 1% slow, until the two agree again.
    """

    PACE = 0.99

    def __init__(self) -> None:
        self._origin = now() - self._elapsed()

    def now(self) -> int:
        return self.advance_to(now())

    def advance_to(self, moment: int) -> int:
        """Return the time, which from here on is no earlier than `moment`."""
        elapsed = self._elapsed()
        origin = self._origin = max(self._origin, moment - elapsed)
        return origin + elapsed

    def _elapsed(self) -> int:
        return int(time.monotonic() * 1000 * self.PACE)


def yielding(items: Iterable[T]) -> Iterator[T]:
    """Yield the items with pauses, so that one long computation stalls no other request."""
    began = None
    for item in items:
        # A pause comes only between two items, so a move, which has one, never waits for it.
        if began and time.monotonic() - began > LONGEST_STRETCH_SECONDS:
            pause()
            began = None
        began = began or time.monotonic()
        yield item


def pause() -> None:
    """Long computations pause in turn, so that a move waits for one stretch, not one for each."""
    with _pause_lock():
        time.sleep(0.0001)
