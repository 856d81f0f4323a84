"""The Brisca expert: a network trained by self-play, checked by rollouts near the end."""

from random import Random

import numpy as np

from domain.actions import Action, Play
from domain.games.brisca.moves import Exchange
from worker.bots.brisca.codes import Floats
from worker.bots.brisca.endgame import is_endgame
from worker.bots.brisca.from_view import Knowledge
from worker.bots.brisca.network import WEIGHTS
from worker.bots.brisca.rollouts import likely_deals, logits, rollout_values
from worker.bots.network import Network
from worker.bots.observation import Observation

TWO_SEATS, MORE_SEATS = Network.load(WEIGHTS, "duel"), Network.load(WEIGHTS, "crowd")
# Rollouts begin when the stock is down to this many cards, or to the last draw.
SHORT_STOCK = 4
# The weight of the network's logits beside the rollouts, which alone would rely too much on the
# others playing exactly as the network does.
LOGIT_WEIGHT = 0.02


def choose(observation: Observation, rng: Random) -> Action | None:
    if not observation.on_turn:
        return None
    legal = observation.view.legal
    if exchange := next((action for action in legal if isinstance(action, Exchange)), None):
        return exchange
    if len(legal) == 1:
        return legal[0]
    known = Knowledge(observation.view)
    return Play(card=known.hand[_slot_values(known, rng).argmax()])


def _slot_values(known: Knowledge, rng: Random) -> Floats:
    network = TWO_SEATS if known.rules.seats == 2 else MORE_SEATS
    deal = known.deals(known.hidden[:, None])
    slots = np.flatnonzero(deal.legal())
    values = LOGIT_WEIGHT * logits(network, deal)[:, 0]
    if is_endgame(deal):
        values[slots] = rollout_values(network, deal, slots)[:, 0]
    elif len(deal.stock) <= max(SHORT_STOCK, known.rules.seats):
        deals, weights = likely_deals(network, known, np.random.default_rng(rng.getrandbits(64)))
        values[slots] += rollout_values(network, deals, slots) @ weights
    return values
