"""The Dedo Cagado baseline: discard at once, draw anywhere, and leave the hand as it lies."""

from random import Random

from domain.actions import Action
from domain.cards import STANDARD_ORDER
from domain.games.dedo_cagado.moves import Discard
from worker.bots.sight import Sight


def choose(sight: Sight, rng: Random) -> Action | None:
    legal = sight.view.legal
    if discards := [action for action in legal if isinstance(action, Discard)]:
        return min(discards, key=lambda pair: [STANDARD_ORDER[card] for card in pair.cards])
    return rng.choice(legal) if sight.on_turn else None
