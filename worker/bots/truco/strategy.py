"""The mixed strategy that a network's outputs stand for."""

from pathlib import Path

import numpy as np

from worker.bots.network import Network
from worker.bots.truco.deck import Array
from worker.bots.truco.features import FEATURES

WEIGHTS = Path(__file__).with_name("strategy.npz")

# The input after the features is the lean: how likely the rival is taken to be a rule player,
# whose faults are worth playing to, rather than one who punishes that.
LEAN = FEATURES
# By network. `wary` plays two seats with traditional bets, where skill counts most.
LEANS = {"wary": 0.1, "usual": 0.4}
# Training leaves every move a small chance, to explore. Below this it is noise, not a bluff.
MIN_MOVE_CHANCE = 0.02


def network_for(seats: int, house_bets: bool) -> str:
    return "wary" if seats == 2 and not house_bets else "usual"


def lean_input(lean: Array | float) -> Array | float:
    return 6 * (lean - 0.3)


def softmax_chances(network: Network, inputs: Array, allowed: Array) -> Array:
    """By row, the chance of each move. Inputs beyond those that the network has are ignored."""
    outputs = network.forward(inputs[:, : len(network.weights[0])])
    # NumPy reduces short rows slowly, so moves go down the columns meanwhile.
    logits = np.where(allowed, outputs, -np.inf).T.copy()
    weights = np.exp(logits - logits.max(axis=0))
    chances: Array = (weights / weights.sum(axis=0)).T
    return chances


def expert_chances(network: Network, inputs: Array, allowed: Array) -> Array:
    chances = softmax_chances(network, inputs, allowed)
    chances[chances < MIN_MOVE_CHANCE] = 0
    chances /= chances.sum(axis=1, keepdims=True)
    return chances
