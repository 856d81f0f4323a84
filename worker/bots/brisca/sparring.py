"""A rule player for the arena: it saves trumps and gives points to its partner's tricks."""

from random import Random

from domain.actions import Action, Play
from domain.cards import Card, suit
from domain.games.brisca.round import BriscaState
from domain.games.brisca.tricks import POINTS, RANK, beats, card_points, winning
from domain.table.view import View
from worker.bots.brisca import basic
from worker.bots.observation import Observation

# In card points, what it costs to part with the lowest trump.
TRUMP_COST = 3.5


def choose(observation: Observation, rng: Random) -> Action | None:
    plays = [action for action in observation.view.legal if isinstance(action, Play)]
    if not observation.on_turn or len(plays) < len(observation.view.legal):
        return basic.choose(observation, rng)
    return max(plays, key=lambda play: _card_value(play.card, observation.view) + rng.random() / 2)


def _card_value(card: Card, view: View) -> float:
    state, seats = view.state, view.seats
    assert isinstance(state, BriscaState)
    assert state.trump
    assert view.seat is not None
    trumps = suit(state.trump)
    is_trump = suit(card) == trumps
    # A trump's points are safe in the hand, so playing it gains none of them.
    cost = TRUMP_COST + RANK[card] / 2 + POINTS[card] if is_trump else RANK[card] / 10
    if not state.trick:
        return -POINTS[card] - cost
    best = winning(state.trick, trumps)
    at_stake = card_points(play.card for play in state.trick) + POINTS[card]
    is_ours = beats(card, best.card, trumps) or seats[best.seat].side == seats[view.seat].side
    if not is_ours:
        return -at_stake - cost
    is_safe = len(state.trick) == len(seats) - 1 or is_trump or suit(best.card) == trumps
    return (at_stake if is_safe else -POINTS[card] / 2) - cost
