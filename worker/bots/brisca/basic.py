"""The Brisca baseline: take the trick as cheaply as possible, or else give up the least."""

from random import Random

from domain.actions import Action, Play
from domain.cards import in_order, suit
from domain.games.brisca.moves import Exchange
from domain.games.brisca.round import BriscaState
from domain.games.brisca.tricks import POINTS, RANK, beats, winning
from worker.bots.observation import Observation


def choose(observation: Observation, rng: Random) -> Action | None:
    if not observation.on_turn:
        return None
    state, legal = observation.view.state, observation.view.legal
    assert isinstance(state, BriscaState)
    assert state.trump
    if exchange := next((action for action in legal if isinstance(action, Exchange)), None):
        return exchange
    trumps = suit(state.trump)
    cards = in_order(action.card for action in legal if isinstance(action, Play))
    if state.trick:
        best = winning(state.trick, trumps).card
        cards = tuple(card for card in cards if beats(card, best, trumps)) or cards
    return Play(card=min(cards, key=lambda card: (suit(card) == trumps, POINTS[card], RANK[card])))
