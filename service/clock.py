"""The time of day, and sharing a process's time between requests."""

import threading
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

LONGEST_STRETCH_SECONDS = 0.001

_pausing = threading.Lock()


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def yielding(items: Iterable[T]) -> Iterator[T]:
    """The same items, with pauses: one request's long computation must not stall the others."""
    began = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - began > LONGEST_STRETCH_SECONDS:
            # In turn, so that a move waits for one stretch however many computations there are.
            with _pausing:
                time.sleep(0.0001)
            began = time.monotonic()
