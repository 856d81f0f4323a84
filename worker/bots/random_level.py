"""The `random` level, which needs to know no game."""

from random import Random

from domain.actions import Action
from worker.bots.observation import Observation


def choose(observation: Observation, rng: Random) -> Action | None:
    # Seats that sat on their pairs could pass cards round for ever.
    if any_time := [action for action in observation.view.legal if action.any_time]:
        return rng.choice(any_time)
    return rng.choice(observation.view.legal) if observation.on_turn else None
