"""Trying each card in many possible deals, with the network playing on for every seat."""

import numpy as np

from worker.bots.brisca import inference
from worker.bots.brisca.codes import Floats, Ints
from worker.bots.brisca.deals import Deals
from worker.bots.brisca.endgame import is_endgame, solved
from worker.bots.brisca.features import features
from worker.bots.brisca.from_view import Knowledge
from worker.bots.brisca.network import outputs
from worker.bots.network import Network

DEALS_WEIGHED, DEALS_PLAYED = 512, 128


def logits(network: Network, deals: Deals) -> Floats:
    """The network's logit for each slot, or minus infinity if it cannot be played."""
    return np.where(deals.legal(), outputs(network, features(deals)), -np.inf)


def likely_deals(
    network: Network, knowledge: Knowledge, rng: np.random.Generator
) -> tuple[Deals, Floats]:
    """Different deals that fit what the seat knows, and their chances."""
    layouts = np.repeat(knowledge.hidden[:, None], DEALS_WEIGHED, axis=1)
    deals = knowledge.deals(rng.permuted(layouts, axis=0))
    deals, weights = _deduplicated(deals, inference.weights(network, knowledge, deals, rng))
    if deals.size <= DEALS_PLAYED:
        return deals, weights
    marks = (np.arange(DEALS_PLAYED) + 0.5) / DEALS_PLAYED
    which, counts = np.unique(weights.cumsum().searchsorted(marks), return_counts=True)
    return deals.select(which), counts / DEALS_PLAYED


def rollout_values(network: Network, deals: Deals, slots: Ints) -> Floats:
    """For each of these slots and each deal, the payoff to the side that is due."""
    tried, which = np.divmod(np.arange(len(slots) * deals.size), deals.size)
    outcome = _played_out(network, deals.select(which).after(slots[tried]))
    return outcome[deals.side[which], np.arange(len(which))].reshape(len(slots), -1)


def _deduplicated(deals: Deals, weights: Floats) -> tuple[Deals, Floats]:
    cards = np.concatenate([*deals.hands, deals.stock])
    order = np.lexsort(cards[::-1])
    firsts = np.flatnonzero(np.diff(cards[:, order], prepend=-1).any(0))
    return deals.select(order[firsts]), np.add.reduceat(weights[order], firsts)


def _played_out(network: Network, deals: Deals) -> Floats:
    while deals.cards_held > 1 and not is_endgame(deals):
        deals = deals.after(logits(network, deals).argmax(0))
    return solved(deals)
