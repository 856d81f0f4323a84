"""The fair deal: every draw of chance follows from the table's secret and its seats' entropy."""

import hashlib
import hmac
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from domain.canonical import canonical
from domain.cards import Cards

WORD_RANGE = 2**32


class Chance(Protocol):
    """Each `purpose` is asked for once a table, and has random numbers of its own."""

    def below(self, limit: int, purpose: str) -> int: ...

    def shuffled(self, cards: Cards, purpose: str) -> Cards: ...


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@dataclass(frozen=True)
class FairChance:
    secret: bytes = field(repr=False)
    table: str
    entropy: tuple[str, ...]

    def below(self, limit: int, purpose: str) -> int:
        return _below(limit, self._words(purpose))

    def shuffled(self, cards: Cards, purpose: str) -> Cards:
        words, deck = self._words(purpose), list(cards)
        for last in range(len(deck) - 1, 0, -1):
            chosen = _below(last + 1, words)
            deck[last], deck[chosen] = deck[chosen], deck[last]
        return tuple(deck)

    def _words(self, purpose: str) -> Iterator[int]:
        for block in count():
            message = canonical(["chance", self.table, self.entropy, purpose, block])
            yield from struct.unpack(">8I", hmac.digest(self.secret, message, "sha256"))


def _below(limit: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of `limit` would favour small results.
    fair = WORD_RANGE - WORD_RANGE % limit
    return next(word for word in words if word < fair) % limit
