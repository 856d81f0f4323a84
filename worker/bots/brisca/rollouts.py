"""Trying each card in many possible deals, with the network playing on for every seat."""

import numpy as np

from worker.bots.brisca.codes import Floats, Ints
from worker.bots.brisca.deals import Deals
from worker.bots.brisca.endgame import is_open, solved
from worker.bots.brisca.features import features
from worker.bots.brisca.network import Network


def likings(network: Network, deals: Deals) -> Floats:
    """For each slot, and minus infinity for those that cannot be played."""
    return np.where(deals.legal(), network.layers(features(deals))[-1], -np.inf)


def worths(network: Network, deals: Deals, slots: Ints) -> Floats:
    """For each of these slots and each deal, the payoff to the side that is due."""
    tried, which = np.divmod(np.arange(len(slots) * deals.size), deals.size)
    outcome = played_out(network, deals.picked(which).after(slots[tried]))
    return outcome[deals.side[which], np.arange(len(which))].reshape(len(slots), -1)


def played_out(network: Network, deals: Deals) -> Floats:
    while deals.cards_held > 1 and not is_open(deals):
        deals = deals.after(likings(network, deals).argmax(0))
    return solved(deals)
