"""Cards as numbers to look things up by, the same whichever suit is trumps.

Codes sort from the weakest card to the strongest: the plain cards by rank, and then the trumps.
"""

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from domain.cards import DECKS, SUITS, Card, suit
from domain.games.brisca import tricks

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool]

RANKS = 12
# The index of the trump suit, and the code of an empty slot in a hand.
TRUMPS, NO_CARD = 0, 48


@cache
def codes_for(trumps: str) -> dict[Card, int]:
    def sort_key(card: Card) -> tuple[bool, int, int]:
        return suit(card) == trumps, tricks.RANK[card], list(SUITS).index(suit(card))

    return {card: code for code, card in enumerate(sorted(DECKS[48], key=sort_key))}


CODES = codes_for("o")

SUIT = np.array([*(list(SUITS).index(suit(card)) for card in CODES), len(SUITS)])
RANK = np.array([*(tricks.RANK[card] for card in CODES), 0])
POINTS = np.array([*(tricks.POINTS[card] for card in CODES), 0])
# A set of cards is an integer, with twelve bits for each suit and the trumps lowest.
BIT = np.append(1 << (RANKS * SUIT + RANK)[:NO_CARD], 0)
ONE_SUIT = (1 << RANKS) - 1

# BEATS[card, best]. Any card beats an empty trick.
BEATS = np.zeros((NO_CARD + 1, NO_CARD + 1), bool)
BEATS[:NO_CARD] = [[*(tricks.beats(card, best, "o") for best in CODES), True] for card in CODES]

# The card that may be given for each turned trump, or -1, which no hand holds.
GIVEN_FOR = np.array([CODES.get(tricks.exchanges_for(card) or "", -1) for card in CODES])
ACE_OF_TRUMPS = CODES["1o"]
