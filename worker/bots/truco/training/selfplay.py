"""Training the expert against rule players in some rounds, and a challenger in the rest.

The challenger is the same network with one more input switched on. It meets nobody else, so it
learns to punish whatever the strategy does to profit from the rule players.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from worker.bots.network import Network
from worker.bots.truco.position import MOVES, Move
from worker.bots.truco.strategy import LEANS
from worker.bots.truco.training.compiled import IS_AWAY
from worker.bots.truco.training.experience import Player, Turn, play_round
from worker.bots.truco.training.mirror_descent import FINE_TUNING, learn
from worker.bots.truco.training.tables import Tables, training_tables

WIDTHS = 128, 96, 64
# Each network trains at a range of leans, so the one to play with can be chosen afterwards.
LEAN_RANGES = {"wary": (0, 0.3), "usual": (0.35, 0.8)}


def untrained(rng: Generator) -> Network:
    network = Network.untrained((IS_AWAY + 1, *WIDTHS, MOVES), rng)
    # Otherwise most early rounds would end on a falta or a fold, and teach nothing of the rest.
    network.biases[-1][[Move.FALTA_ENVIDO, Move.FOLD]] = -2
    return network


def train(name: str, lessons: int, size: int, rng: Generator) -> Iterator[Network]:
    """The network of this name after each lesson of `size` rounds."""
    lesson = partial(_lesson, name, LEAN_RANGES[name], size, rng)
    return map(_without_challenger, learn(untrained(rng), lesson, lessons, rng))


def fine_tune(wary: Network, lessons: int, size: int, rng: Generator) -> Iterator[Network]:
    """Train the wary network at its final lean only, against a new challenger."""
    first, *later = wary.weights
    start = Network((np.pad(first, ((0, 1), (0, 0))), *later), wary.biases)
    lesson = partial(_lesson, "wary", (LEANS["wary"], LEANS["wary"]), size, rng)
    return map(_without_challenger, learn(start, lesson, lessons, rng, FINE_TUNING))


def _lesson(
    name: str, leans: tuple[float, float], size: int, rng: Generator, learner: Player
) -> tuple[list[Turn], Tables]:
    tables = training_tables(name, leans, size, rng)
    return play_round(tables, learner, learner, rng), tables


def _without_challenger(network: Network) -> Network:
    first, *later = network.weights
    return Network((first[:IS_AWAY], *later), network.biases)
