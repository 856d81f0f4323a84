"""Training the expert against rule players in some rounds, and a challenger in the rest.

The challenger is the same network with one more input switched on. It meets nobody else, so it
learns to punish whatever the strategy does to profit from the rule players.
"""

from collections.abc import Iterator

from numpy.random import Generator

from worker.bots.network import Network
from worker.bots.truco.position import MOVES, Move
from worker.bots.truco.training.compiled import IS_AWAY
from worker.bots.truco.training.experience import Player, Turn, play_round
from worker.bots.truco.training.mirror_descent import learn
from worker.bots.truco.training.tables import Tables, training_tables

WIDTHS = 128, 96, 64


def untrained(rng: Generator) -> Network:
    network = Network.untrained((IS_AWAY + 1, *WIDTHS, MOVES), rng)
    # Otherwise most early rounds would end on a falta or a fold, and teach nothing of the rest.
    network.biases[-1][[Move.FALTA_ENVIDO, Move.FOLD]] = -2
    return network


def train(name: str, lessons: int, size: int, rng: Generator) -> Iterator[Network]:
    """The network of this name after each lesson of `size` rounds."""

    def lesson(learner: Player) -> tuple[list[Turn], Tables]:
        tables = training_tables(name, size, rng)
        return play_round(tables, learner, learner, rng), tables

    for network in learn(untrained(rng), lesson, lessons, rng):
        first, *later = network.weights
        yield Network((first[:IS_AWAY], *later), network.biases)
