"""Initial weights, and fitting the network to its targets."""

from itertools import pairwise

import numpy as np

from worker.bots.escoba.features import FEATURES
from worker.bots.escoba.network import OUTPUTS, Floats, Network
from worker.bots.escoba.replies import REPLY_FEATURES

WIDTHS = (FEATURES - REPLY_FEATURES, 128, 64, OUTPUTS)


def untrained(rng: np.random.Generator) -> Network:
    """At first it meets only itself, so it does not read what a greedy seat would reply."""
    arrays = []
    for inputs, outputs in pairwise(WIDTHS):
        scale = 0.01 if outputs == OUTPUTS else inputs**-0.5
        arrays += [rng.normal(0, scale, (inputs, outputs)), np.zeros(outputs)]
    return Network(*(array.astype(np.float32) for array in arrays))


def widened(network: Network) -> Network:
    """A copy that reads every feature, with zero weights for the new ones."""
    first = np.pad(network.first, ((0, FEATURES - len(network.first)), (0, 0)))
    return Network(first, *(array.copy() for array in network[1:]))


class Optimiser:
    """Adam, on the squared errors of the outputs and of their sum."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._means = [np.zeros_like(array) for array in self.network]
        self._squares = [np.zeros_like(array) for array in self.network]
        self._steps = 0

    def learn(self, rows: Floats, targets: Floats, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        gradients = self._gradients(rows, targets)
        for array, gradient, mean, square in zip(
            self.network, gradients, self._means, self._squares, strict=True
        ):
            # The tiny terms keep a dead unit's averages from decaying into slow subnormal numbers.
            mean += 0.1 * (gradient - mean + 1e-20)
            square += 0.001 * (gradient * gradient - square + 1e-20)
            array -= rate * mean / (np.sqrt(square) + 1e-8)

    def _gradients(self, rows: Floats, targets: Floats) -> list[Floats]:
        hidden1, hidden2, outputs = self.network.layers(rows)
        errors = (outputs - targets) / len(rows)
        errors += errors.sum(1, keepdims=True) / 2
        errors2 = errors @ self.network.last.T * (hidden2 > 0)
        errors1 = errors2 @ self.network.second.T * (hidden1 > 0)
        layers = ((rows, errors1), (hidden1, errors2), (hidden2, errors))
        return [each for inputs, error in layers for each in (inputs.T @ error, error.sum(0))]
