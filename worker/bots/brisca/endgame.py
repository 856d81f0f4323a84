"""The last three tricks between two seats, when each knows the other's cards."""

import numpy as np

from worker.bots.brisca.codes import Floats
from worker.bots.brisca.deals import Deals
from worker.bots.brisca.payoffs import payoffs

# The chance of a card played at random. Among equal plays it favours the one that sets a trap.
MISTAKE_CHANCE = 0.05


def is_endgame(deals: Deals) -> bool:
    return deals.rules.seats == 2 and not deals.draws_left


def solved(deals: Deals) -> Floats:
    """The payoffs by side, from a search of every play. With more seats, only the last trick."""
    held = deals.cards_held
    if not held:
        return payoffs(deals)
    if held == 1:
        return solved(deals.after(np.zeros(deals.size, np.int64)))
    slots, which = np.divmod(np.arange(held * deals.size), deals.size)
    sign = 1 - 2 * deals.side
    worth = sign * solved(deals.select(which).after(slots))[0].reshape(held, -1)
    legal = deals.legal()[:held]
    best = np.where(legal, worth, -np.inf).max(0)
    any_card = (worth * legal).sum(0) / legal.sum(0)
    first = sign * (best + MISTAKE_CHANCE * (any_card - best))
    return np.stack([first, -first])
