"""A fussy Dedo Cagado player: it tucks each new card into its hand, and draws from the middle."""

from random import Random

from domain.actions import Action
from domain.games.dedo_cagado.moves import CardDrawnSeen, Discard, Draw, MoveCard
from worker.bots.sight import Sight


def choose(sight: Sight, rng: Random) -> Action | None:
    view, hand = sight.view, sight.view.state.hand
    if discards := [action for action in view.legal if isinstance(action, Discard)]:
        return discards[-1]
    if sight.on_turn:
        return Draw(position=len(view.legal) // 2)
    own = (fact for fact in reversed(sight.history()) if getattr(fact, "seat", None) == view.seat)
    if isinstance(next(own, None), CardDrawnSeen) and len(hand) > 1:
        return MoveCard.model_validate({"from": len(hand) - 1, "to": rng.randrange(len(hand))})
    return None
