"""What the cards played, the counts declared, son buenas and a flor say of the hidden hands."""

import numpy as np

from worker.bots.truco.deck import BEST_RANK, COUNT, IS_FLOR, NO_CARD, RANK, Array
from worker.bots.truco.position import FLOR, MOST_SEATS, Position


def _tally_hands() -> Array:
    """By two cards played, a count and a card: how many hands under that count hold all three.

    The second card played, or both, may be `NO_CARD`. Each flor is tallied again as `FLOR`.
    """
    first, second, third = triples = np.indices((NO_CARD,) * 3).reshape(3, -1)
    first, second, third = triples[:, (first != second) & (second != third) & (first != third)]
    tally = np.zeros((NO_CARD + 1, NO_CARD + 1, FLOR + 2, NO_CARD), np.int16)
    tally[first, second, COUNT[first, second, third] + 1, third] = 1
    tally[first, second, FLOR + 1, third] = IS_FLOR[first, second, third]
    tally[:, NO_CARD] = tally.sum(axis=1, dtype=np.int16)
    tally[NO_CARD, NO_CARD] = tally[:, NO_CARD].sum(axis=0)
    return tally.cumsum(axis=2, dtype=np.int16)


_HOLDING = _tally_hands()
_HANDS_UNDER = _HOLDING.sum(axis=3)
_COUNT_UNDER = _HANDS_UNDER / np.maximum(_HANDS_UNDER[..., FLOR, None], 1)


def unseen_cards(now: Position) -> Array:
    """By card, whether the seat that acts has yet to see it."""
    unseen = np.ones(NO_CARD + 1, np.bool_)
    for place in range(3):
        unseen[now.hands[now.seat, place]] = False
        for seat in range(MOST_SEATS):
            unseen[now.played[seat, place]] = False
    return unseen


def card_under(now: Position, other: int, unseen: Array) -> Array:
    """By rank, the chance that a card which this other seat holds is lower."""
    holding, rank = _HOLDING[now.played[other, 0], now.played[other, 1]], RANK[now.ranking]
    not_over, too_low = holding[now.at_most[other] + 1], holding[now.at_least[other]]
    under = np.zeros(BEST_RANK + 2)
    for card in range(NO_CARD):
        if unseen[card]:
            under[rank[card] + 1] += not_over[card] - too_low[card]
    for each in range(1, len(under)):
        under[each] += under[each - 1]
    total = max(under[-1], 1)
    for each in range(len(under)):
        under[each] /= total
    return under


def count_under(played: Array, count: int) -> float:
    """The chance that a seat which has played these cards was dealt less than this count."""
    if played[2] != NO_CARD:
        return 1.0 if COUNT[played[0], played[1], played[2]] < count else 0.0
    return float(_COUNT_UNDER[played[0], played[1], count])
