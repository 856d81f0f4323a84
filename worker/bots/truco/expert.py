"""The Truco expert: draw a move from a mixed strategy that was learned by play."""

from random import Random

import numpy as np

from domain.actions import Action
from domain.games.truco.moves import CONTEST_OF
from domain.games.truco.round import TrucoState
from worker.bots.network import Network
from worker.bots.observation import Observation
from worker.bots.truco.blunders import rule_out_blunders
from worker.bots.truco.features import write_features
from worker.bots.truco.flor import flor_answers
from worker.bots.truco.from_view import legal_moves, position_from
from worker.bots.truco.position import Move, envido_pays
from worker.bots.truco.strategy import LEAN, LEANS, WEIGHTS, expert_chances, lean_input, network_for

_NETWORKS = {name: Network.load(WEIGHTS, name) for name in LEANS}


def choose(observation: Observation, rng: Random) -> Action | None:
    if not observation.on_turn:
        return None
    chances = move_chances(observation)
    return rng.choices(list(chances), list(chances.values()))[0]


def move_chances(observation: Observation) -> dict[Action, float]:
    """The mixed strategy of a seat that may act. Moves that it never makes are left out."""
    view, now = observation.view, position_from(observation)
    assert isinstance(view.state, TrucoState)
    if any(CONTEST_OF[bid.call] == "flor" for bid in view.state.unanswered):
        return flor_answers(view, now)
    moves = legal_moves(observation, now)
    allowed, inputs = np.array([move in moves for move in Move]), np.empty(LEAN + 1, np.float32)
    rule_out_blunders(now, allowed)
    if view.state.duels and now.envido_waits and now.forfeit > envido_pays(now, now.seat):
        allowed[Move.DECLINE] = False  # Declining a duel's falta can cost more than losing it.
    write_features(now, inputs)
    name = network_for(now.seats, now.house_bets)
    inputs[LEAN] = lean_input(LEANS[name])
    [chances] = expert_chances(_NETWORKS[name], inputs[None], allowed[None])
    return {action: float(chances[move]) for move, action in moves.items() if chances[move]}
