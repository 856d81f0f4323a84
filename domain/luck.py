"""How lucky dealt cards were, by Fisher's method. See docs/auditor/luck.md."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import comb, exp, log, sqrt
from statistics import NormalDist
from typing import NamedTuple, Self

from domain.cards import Card, Cards, Hands

# Luck is counted in whole millionths, so that a sum does not depend on its order.
UNIT = 1_000_000
# Past this many deals, Wilson and Hilferty's formula is right to 0.01 of a percentile.
MOST_DEALS_SUMMED = 100


class Kind(NamedTuple):
    """Cards that count alike. `worth[n]` is what it is worth to hold `n` of them."""

    cards: frozenset[Card]
    worth: tuple[int, ...]


@dataclass(frozen=True)
class Measure:
    """A game's measure of one deal. A fair hand is any sample of the cards in `kinds`."""

    hands: Hands
    kinds: Sequence[Kind]

    @classmethod
    def by_card(cls, hands: Hands, cards: Cards, worth: Callable[[Card], int]) -> Self:
        """For a game in which a hand is worth the sum of its cards."""
        alike: dict[int, list[Card]] = {}
        for card in cards:
            alike.setdefault(worth(card), []).append(card)
        kinds = [
            Kind(frozenset(same), tuple(each * held for held in range(len(same) + 1)))
            for each, same in alike.items()
        ]
        return cls(hands, kinds)

    def worth(self, hand: Cards) -> int:
        return sum(kind.worth[len(kind.cards.intersection(hand))] for kind in self.kinds)

    def share_better(self, hand: Cards) -> float:
        """The share of fair hands of this size that beat it. Equal ones are ordered by lot."""
        worths = tuple(sorted(kind.worth for kind in self.kinds))
        better, equal = _shares_by_worth(worths, len(hand))[self.worth(hand)]
        lot = int.from_bytes(hashlib.sha256(" ".join(hand).encode()).digest()[:4])
        return better + equal * (lot + 0.5) / 2**32

    def luck(self, seat: int) -> int:
        """Under a fair deal this is exponential, with a mean of `UNIT`, in every game."""
        return round(-log(self.share_better(self.hands[seat])) * UNIT)


def percentile(deals: int, luck: int) -> float | None:
    """Where a sum of luck stands among those of as many fair deals, which are gamma distributed."""
    if not deals:
        return None
    total = luck / UNIT
    if deals <= MOST_DEALS_SUMMED:
        terms = accumulate(range(1, deals), lambda term, n: term * total / n, initial=exp(-total))
        below = 1 - sum(terms)
    else:
        variance = 1 / (9 * deals)
        below = NormalDist(1 - variance, sqrt(variance)).cdf((total / deals) ** (1 / 3))
    return round(100 * max(0.0, below), 2)


@lru_cache(1024)
def _shares_by_worth(
    worths: tuple[tuple[int, ...], ...], size: int
) -> Mapping[int, tuple[float, float]]:
    """For each worth, the shares of all hands of `size` that are worth more, and the same."""
    ways = Counter({(0, 0): 1})
    for worth in worths:
        before, ways = ways, Counter()
        for (held, total), count in before.items():
            for more, gain in enumerate(worth[: size - held + 1]):
                ways[held + more, total + gain] += count * comb(len(worth) - 1, more)
    hands = {total: count for (held, total), count in ways.items() if held == size}
    shares, better, every = {}, 0, sum(hands.values())
    for total in sorted(hands, reverse=True):
        shares[total] = better / every, hands[total] / every
        better += hands[total]
    return shares
