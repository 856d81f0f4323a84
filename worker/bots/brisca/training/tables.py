"""The tables that the networks train at. Each batch has one set of rules, drawn at random."""

import numpy as np

from domain.cards import DECKS
from worker.bots.brisca.codes import CODES, RANK, SUIT, TRUMPS
from worker.bots.brisca.deals import Deals, Rules

# Seats and sides, as often as they are listed.
LARGER_TABLES = (*[(4, 2)] * 8, *[(3, 3), (4, 4), (6, 2)] * 2, (5, 5), (6, 3), (6, 6))


def duel(size: int, rng: np.random.Generator) -> Deals:
    rules = Rules(2, 2, must_follow=rng.random() < 0.35, exchange=rng.random() < 0.4)
    return _shuffled(rules, size, rng)


def crowd(size: int, rng: np.random.Generator) -> Deals:
    seats, sides = LARGER_TABLES[rng.integers(len(LARGER_TABLES))]
    is_house = rng.random() < (0.6 if sides == seats else 0.15)
    rules = Rules(seats, sides, must_follow=is_house, exchange=not is_house and rng.random() < 0.8)
    return _shuffled(rules, size, rng)


def _shuffled(rules: Rules, size: int, rng: np.random.Generator) -> Deals:
    cards = np.array([CODES[card] for card in DECKS[48 if rng.random() < 0.1 else 40]])
    # Any suit may be trumps, so any of the 2s may be the ones left out.
    twos = rng.permutation(cards[RANK[cards] == 0])
    cards = np.setdiff1d(cards, twos[: len(cards) % rules.seats])
    turned = rng.choice(cards[SUIT[cards] == TRUMPS], size)
    order = np.argsort(rng.random((len(cards), size)) + (cards[:, None] == turned), axis=0)
    return Deals.dealt(rules, cards[order])
