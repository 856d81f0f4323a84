"""The Truco expert: draw a move from a mixed strategy that was learned by play."""

from random import Random

import numpy as np

from domain.actions import Action
from domain.games.truco.moves import CONTEST_OF
from domain.games.truco.round import TrucoState
from worker.bots.observation import Observation
from worker.bots.truco.blunders import blunders
from worker.bots.truco.features import features
from worker.bots.truco.flor import flor_answers
from worker.bots.truco.from_view import legal_moves, rounds_from
from worker.bots.truco.network import WEIGHTS, Network
from worker.bots.truco.network import move_chances as softmax
from worker.bots.truco.rounds import Move

# Training leaves every move a small chance, to explore. Below this it is noise, not a bluff.
MIN_MOVE_CHANCE = 0.04

_NETWORK = Network.load(WEIGHTS)


def choose(observation: Observation, rng: Random) -> Action | None:
    if not observation.on_turn:
        return None
    chances = move_chances(observation)
    return rng.choices(list(chances), list(chances.values()))[0]


def move_chances(observation: Observation) -> dict[Action, float]:
    """The mixed strategy of a seat that may act. Moves that it never makes are left out."""
    view, now = observation.view, rounds_from(observation)
    assert isinstance(view.state, TrucoState)
    assert view.seat is not None
    if any(CONTEST_OF[bid.call] == "flor" for bid in view.state.unanswered):
        return flor_answers(view, now)
    moves = legal_moves(observation, now)
    for blunder in blunders(view.state, now, view.seat):
        moves.pop(blunder, None)
    outputs = _NETWORK(features(now, np.array([view.seat])))
    [chances] = softmax(outputs, np.array([move in moves for move in Move]))
    usual = [move for move in moves if chances[move] >= MIN_MOVE_CHANCE]
    return {moves[move]: float(chances[move] / chances[usual].sum()) for move in usual}
