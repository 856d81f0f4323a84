"""Initial weights, backpropagation and gradient descent."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from worker.bots.brisca.codes import Floats
from worker.bots.brisca.network import Network

MOMENTUM = 0.9


def untrained(widths: Sequence[int], rng: np.random.Generator) -> Network:
    weights: list[Floats] = [
        rng.standard_normal((outputs, inputs), np.float32) * inputs**-0.5
        for inputs, outputs in pairwise(widths)
    ]
    weights[-1] *= 0.1
    return Network(weights, [np.zeros((width, 1), np.float32) for width in widths[1:]])


class Optimiser:
    """Muon for the hidden layers' weights, and Adam for the rest."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._arrays = network.weights + network.biases
        self._gradients = [np.zeros_like(array) for array in self._arrays]
        self._means = [np.zeros_like(array) for array in self._arrays]
        self._squares = [np.zeros_like(array) for array in self._arrays]
        self._steps = 0

    def backward(self, layers: list[Floats], errors: Floats) -> None:
        """Accumulate gradients for the next step, given the loss's gradient at the outputs."""
        depth = len(self.network.weights)
        for at in reversed(range(depth)):
            self._gradients[at] += errors @ layers[at].T
            self._gradients[depth + at] += errors.sum(1, keepdims=True)
            if at:
                errors = self.network.weights[at].T @ errors
                errors *= layers[at] > 0

    def step(self, rate: float) -> None:
        self._steps += 1
        for at, (array, gradient, mean, square) in enumerate(
            zip(self._arrays, self._gradients, self._means, self._squares, strict=True)
        ):
            # The tiny terms keep a dead unit's averages from decaying into slow subnormal numbers.
            mean += (1 - MOMENTUM) * (gradient - mean + 1e-12)
            if at < len(self.network.weights) - 1:
                array *= 1 - rate * 0.02
                array -= rate * 0.2 * max(array.shape) ** 0.5 * _orthogonal(mean)
            else:
                square += max(0.01, 1 / self._steps) * (gradient * gradient - square + 1e-12)
                array -= rate * mean / np.sqrt(square)
            gradient.fill(0)


def _orthogonal(matrix: Floats) -> Floats:
    """The same directions, each with about the same weight, by Newton-Schulz iteration."""
    matrix = matrix / np.linalg.norm(matrix)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
