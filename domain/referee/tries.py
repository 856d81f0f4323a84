"""The bound on the referee's search."""

from collections.abc import Iterator
from itertools import count, islice

MOST_TRIES = 10_000
# These are a script's own, so that ordinary rounds take none of those that a request shares.
TRIES_FOR_A_LINE = 8
MOST_OWN_TRIES = 400


class OutOfTriesError(Exception):
    pass


class Tries:
    """A try is one more way to read a line or to play it, or as much other work."""

    def __init__(self, lines: int, shared: Iterator[int] | None) -> None:
        self._own = min(MOST_OWN_TRIES, TRIES_FOR_A_LINE * (lines + 1))
        self._shared = islice(shared or count(), MOST_TRIES)

    def spend(self, tries: int = 1) -> None:
        own = min(tries, self._own)
        self._own -= own
        if len([*islice(self._shared, tries - own)]) < tries - own:
            raise OutOfTriesError
