"""A rule player for the arena: it moves each new card at random, and draws from the middle."""

from random import Random

from domain.actions import Action
from domain.games.dedo_cagado.moves import CardDrawnSeen, Discard, Draw, MoveCard
from worker.bots.observation import Observation


def choose(observation: Observation, rng: Random) -> Action | None:
    view, hand = observation.view, observation.view.state.hand
    if discards := [action for action in view.legal if isinstance(action, Discard)]:
        return discards[-1]
    if observation.on_turn:
        return Draw(position=len(view.legal) // 2)
    own = (
        fact for fact in reversed(observation.history()) if getattr(fact, "seat", None) == view.seat
    )
    if isinstance(next(own, None), CardDrawnSeen) and len(hand) > 1:
        return MoveCard.model_validate({"from": len(hand) - 1, "to": rng.randrange(len(hand))})
    return None
