"""The Brisca expert: a network trained by self-play, checked by rollouts near the end."""

from random import Random

import numpy as np

from domain.actions import Action, Play
from domain.games.brisca.moves import Exchange
from worker.bots.brisca.network import SHIPPED, Network
from worker.bots.brisca.reading import Reading
from worker.bots.brisca.rollouts import likings, worths
from worker.bots.sight import Sight

DUEL, CROWD = Network.load(SHIPPED, "duel"), Network.load(SHIPPED, "crowd")


def choose(sight: Sight, rng: Random) -> Action | None:
    if not sight.on_turn:
        return None
    legal = sight.view.legal
    if len(legal) == 1 or isinstance(legal[-1], Exchange):
        return legal[-1]
    reading = Reading(sight.view)
    network = DUEL if reading.rules.seats == 2 else CROWD
    deal = reading.deals(reading.hidden[:, None])
    liked = likings(network, deal)[:, 0]
    if deal.draws_left > 1:
        return Play(card=reading.hand[liked.argmax()])
    shuffler = np.random.default_rng(rng.getrandbits(64))
    layouts = shuffler.permuted(np.repeat(reading.hidden[:, None], 64, axis=1), axis=0)
    slots = np.flatnonzero(np.isfinite(liked))
    worth = worths(network, reading.deals(layouts), slots).mean(1)
    return Play(card=reading.hand[slots[worth.argmax()]])
