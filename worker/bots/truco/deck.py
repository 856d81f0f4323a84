"""The cards as numbers, so that many hands can be handled at once."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from domain.cards import DECKS, SUITS, Card, suit
from domain.games.truco.envido import pips
from domain.games.truco.tricks import RANKS
from domain.options import Preset

Array: TypeAlias = NDArray[Any]

DECK = DECKS[40]
NO_CARD = len(DECK)
BEST_COUNT = 33

_PIPS = np.array([*map(pips, DECK), 0])
_SUIT = np.array([*(list(SUITS).index(suit(card)) for card in DECK), -1])

# Ranks start at 1, so that every card beats `NO_CARD`.
RANK = {
    ranking: np.array([*(ranks[card] + 1 for card in DECK), 0]) for ranking, ranks in RANKS.items()
}
# By card, the share of the deck that it beats or ties. This means the same in either ranking.
STRENGTH = {
    ranking: (rank[:, None] >= rank[:NO_CARD]).mean(axis=1, dtype=np.float32)
    for ranking, rank in RANK.items()
}


def numbered(cards: Iterable[Card]) -> list[int]:
    """As a hand of three, filled up with `NO_CARD`."""
    return [*map(DECK.index, cards), NO_CARD, NO_CARD, NO_CARD][:3]


def best_first(hands: Array, ranking: Preset) -> Array:
    keys: Array = np.sort(hands - 64 * RANK[ranking][hands])
    return keys % 64


def envido_counts(hands: Array) -> Array:
    values, suits, following = _PIPS[hands], _SUIT[hands], [1, 2, 0]
    paired = np.where(suits == suits[..., following], 20 + values + values[..., following], values)
    counts: Array = paired.max(axis=-1)
    return counts


def are_flores(hands: Array) -> Array:
    flores: Array = (_SUIT[hands] == _SUIT[hands[..., :1]]).all(axis=-1)
    return flores
