"""The Brisca expert: a network trained by self-play, checked by rollouts near the end."""

from random import Random

import numpy as np

from domain.actions import Action, Play
from domain.games.brisca.moves import Exchange
from worker.bots.brisca.codes import Floats
from worker.bots.brisca.endgame import is_open
from worker.bots.brisca.from_view import Reading
from worker.bots.brisca.network import SHIPPED, Network
from worker.bots.brisca.rollouts import likely_deals, likings, worths
from worker.bots.observation import Observation

DUEL, CROWD = Network.load(SHIPPED, "duel"), Network.load(SHIPPED, "crowd")
# Rollouts begin when the stock is down to this many cards, or to the last draw.
SHORT_STOCK = 4
# What a unit of the network's liking counts for beside the rollouts. They alone would lean too
# hard on the others playing just as the network does.
TRUST = 0.02


def choose(observation: Observation, rng: Random) -> Action | None:
    if not observation.on_turn:
        return None
    legal = observation.view.legal
    if exchange := next((action for action in legal if isinstance(action, Exchange)), None):
        return exchange
    if len(legal) == 1:
        return legal[0]
    reading = Reading(observation.view)
    return Play(card=reading.hand[_merits(reading, rng).argmax()])


def _merits(reading: Reading, rng: Random) -> Floats:
    """For each slot of the hand."""
    network = DUEL if reading.rules.seats == 2 else CROWD
    deal = reading.deals(reading.hidden[:, None])
    slots = np.flatnonzero(deal.legal())
    merits = TRUST * likings(network, deal)[:, 0]
    if is_open(deal):
        merits[slots] = worths(network, deal, slots)[:, 0]
    elif len(deal.stock) <= max(SHORT_STOCK, reading.rules.seats):
        deals, weights = likely_deals(network, reading, np.random.default_rng(rng.getrandbits(64)))
        merits[slots] += worths(network, deals, slots) @ weights
    return merits
