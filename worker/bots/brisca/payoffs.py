"""What a finished round is worth to each side."""

import numpy as np

from worker.bots.brisca.codes import Floats
from worker.bots.brisca.deals import Deals

# A card point's payoff, where the round's is 1. It keeps play sound once the round is decided.
CARD_POINT = 0.002


def payoffs(deals: Deals) -> Floats:
    """By side: how much more it scores than its rivals do on average."""
    rules, points = deals.rules, deals.points
    scores: Floats
    if rules.counts_card_points:
        # On the same scale as a round won.
        unit, scores = 1 / 40, points / 40
    else:
        leads = points == points.max(0)
        unit, scores = 1, (leads & (leads.sum(0) == 1)) + CARD_POINT * points
    if rules.bonuses:
        sides = np.arange(rules.sides)[:, None]
        team = sum(1 << seat for seat in range(0, rules.seats, rules.sides))
        baza = deals.takers & ~(team << sides) == 0
        scores += unit * (deals.brisca == sides) + unit * baza
    ahead: Floats = scores - (scores.sum(0) - scores) / (rules.sides - 1)
    return ahead
