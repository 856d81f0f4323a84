"""The `random` level, which needs to know no game."""

from random import Random

from domain.actions import Action
from worker.bots.sight import Sight


def choose(sight: Sight, rng: Random) -> Action | None:
    # Seats that sat on their pairs could pass cards round for ever.
    if asides := [action for action in sight.view.legal if action.any_time]:
        return rng.choice(asides)
    return rng.choice(sight.view.legal) if sight.on_turn else None
