"""The critic's inputs. It values positions during training, and sees every hand."""

import numpy as np

from worker.bots.brisca.codes import BEATS, NO_CARD, SUIT, Floats
from worker.bots.brisca.deals import Deals
from worker.bots.brisca.features import CARD, stacked

MOST_SIDES = 6


def with_hidden_cards(deals: Deals, seen: Floats) -> Floats:
    rules = deals.rules
    own, following, *rest = np.roll(deals.hands, -deals.place, axis=0)
    partners, rivals = np.zeros((2, len(CARD), deals.size), np.float32)
    for distance, hand in enumerate(rest, 2):
        team = rivals if distance % rules.sides else partners
        team += CARD.take(hand, axis=1).sum(1) / 2
    best = deals.winning()[0] if deals.place else NO_CARD
    parts = (
        seen,
        CARD.take(following, axis=1),
        SUIT[following] == SUIT[own][:, None],
        BEATS[following, own[:, None]],
        BEATS[following, best],
        partners,
        rivals,
    )
    return stacked(parts, deals.size)
