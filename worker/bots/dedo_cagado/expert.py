"""The Dedo Cagado expert: it follows the odd card round the table, and hides it when it has it."""

from collections.abc import Sequence
from random import Random

from domain.actions import Action
from domain.cards import Cards, number
from domain.events import Fact
from domain.games.dedo_cagado import moves
from domain.games.dedo_cagado.options import LEFT_OUT, DedoCagadoOptions
from domain.games.dedo_cagado.round import DedoCagadoState
from worker.bots.dedo_cagado.habits import favourite_position
from worker.bots.dedo_cagado.tracking import ACE, TrackedCard, Tracker, count_aces
from worker.bots.observation import Observation

# What a lone ace costs, counted in pairs made.
ACE_COST = 3


def choose(observation: Observation, rng: Random) -> Action | None:
    view, state = observation.view, observation.view.state
    assert isinstance(state, DedoCagadoState)
    if discard := next((each for each in view.legal if isinstance(each, moves.Discard)), None):
        return discard
    if view.seat is None or state.source is None or not state.hand:
        return None
    history = observation.history()
    if observation.on_turn:
        assert isinstance(view.options, DedoCagadoOptions)
        tracker = Tracker(4 - count_aces(LEFT_OUT[view.options.deck]), history)
        values = [_draw_value(tracker, held, state.hand) for held in tracker.hands[state.source]]
        best = [place for place, value in enumerate(values) if value > max(values) - 1e-9]
        return moves.Draw(position=rng.choice(best))
    if len(state.hand) > 1 and state.reorderings_left[view.seat]:
        return _hide(view.seat, state.hand, history)
    return None


def _draw_value(tracker: Tracker, held: TrackedCard, hand: Cards) -> float:
    numbers = {number(card) for card in hand}
    # Only aces can be odd. With three in the deck, a second one is a way to be rid of the first.
    of_an_ace = ACE_COST if ACE in numbers else -ACE_COST
    pairs = float(number(held.card) in numbers) if held.card else 0.5
    chance = tracker.ace_chance(held)
    return chance * of_an_ace + (1 - chance) * pairs


def _hide(seat: int, hand: Cards, history: Sequence[Fact]) -> Action | None:
    """Any card that stays after a draw is shuffled in, so that a shuffle gives nothing away."""
    own = (
        fact
        for fact in reversed(history)
        if isinstance(fact, moves.CardDrawnSeen | moves.HandShuffledSeen | moves.CardMoved)
        and fact.seat == seat
    )
    latest = next(own, None)
    if isinstance(latest, moves.CardDrawnSeen) and latest.card in hand:
        return moves.Shuffle()
    ace = next((place for place, card in enumerate(hand) if number(card) == ACE), None)
    favourite = favourite_position(seat, len(hand), history)
    if ace is None or favourite is None or favourite == ace:
        return None
    return moves.MoveCard.model_validate({"from": ace, "to": favourite})
