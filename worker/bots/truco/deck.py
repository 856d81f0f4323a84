"""The cards as numbers, and what each is worth in a trick and in a count."""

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

RANKINGS: tuple[Preset, ...] = ("traditional", "house")
# By ranking and card. Ranks start at 1, so that every card beats `NO_CARD`.
RANK = np.array([[*(RANKS[ranking][card] + 1 for card in DECK), 0] for ranking in RANKINGS])
BEST_RANK = int(RANK.max())
# The share of the deck that a card beats or ties. This means the same in either ranking.
STRENGTH = (RANK[:, :, None] >= RANK[:, None, :NO_CARD]).mean(axis=2)

_PIPS = np.array([*map(pips, DECK), 0])
_SUIT = np.array([*(list(SUITS).index(suit(card)) for card in DECK), -1])
_SUITED = _SUIT[:, None] == _SUIT
_PAIR = np.where(_SUITED, 20 + _PIPS[:, None] + _PIPS, np.maximum(_PIPS[:, None], _PIPS))
# By the three cards of a hand.
COUNT = np.maximum(np.maximum(_PAIR[:, None], _PAIR[..., None]), _PAIR).astype(np.int8)
IS_FLOR = _SUITED[..., None] & _SUITED


def numbered(cards: Iterable[Card]) -> list[int]:
    """As a hand of three, filled up with `NO_CARD`."""
    return [*map(DECK.index, cards), NO_CARD, NO_CARD, NO_CARD][:3]


def sort_best_first(hand: Array, ranking: int) -> None:
    rank = RANK[ranking]
    for place in (0, 1, 0):
        card, following = hand[place], hand[place + 1]
        if (rank[card], following) < (rank[following], card):
            hand[place], hand[place + 1] = following, card
