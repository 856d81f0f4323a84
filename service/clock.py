"""The time of day, and sharing a process's time between requests."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

LONGEST_STRETCH_SECONDS = 0.01


def now() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def yielding(items: Iterable[T]) -> Iterator[T]:
    """The same items, with pauses: one request's long computation must not stall the others."""
    began = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - began > LONGEST_STRETCH_SECONDS:
            time.sleep(0.001)
            began = time.monotonic()
