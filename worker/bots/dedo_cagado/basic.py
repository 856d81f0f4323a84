"""The Dedo Cagado baseline: discard at once, draw anywhere, and leave the hand as it lies."""

from random import Random

from domain.actions import Action
from domain.cards import STANDARD_ORDER
from domain.games.dedo_cagado.moves import Discard
from worker.bots.observation import Observation


def choose(observation: Observation, rng: Random) -> Action | None:
    legal = observation.view.legal
    if discards := [action for action in legal if isinstance(action, Discard)]:
        return min(discards, key=lambda pair: [STANDARD_ORDER[card] for card in pair.cards])
    return rng.choice(legal) if observation.on_turn else None
