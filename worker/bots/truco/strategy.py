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
LEAN_SCALE = 8
# For two seats with traditional bets, where skill counts most, and for every other table.
WARY_LEAN, USUAL_LEAN = 0.15, 0.5
# Training leaves every move a small chance, to explore. Below this it is noise, not a bluff.
MIN_MOVE_CHANCE = 0.02


def is_wary(seats: Array | int, house_bets: Array | bool) -> Array:
    return np.asarray((seats == 2) & np.logical_not(house_bets))


def usual_lean(seats: Array | int, house_bets: Array | bool) -> Array:
    return np.where(is_wary(seats, house_bets), WARY_LEAN, USUAL_LEAN)


def lean_input(lean: Array) -> Array:
    return LEAN_SCALE * (lean - 0.2)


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
