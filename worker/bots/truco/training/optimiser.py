"""Gradient descent on a network, by Adam."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from worker.bots.truco.deck import Array
from worker.bots.truco.network import Network


class Optimiser:
    def __init__(self, widths: tuple[int, ...], rng: Generator) -> None:
        weights = [
            rng.standard_normal(shape, np.float32) * (2 / shape[0]) ** 0.5
            for shape in pairwise(widths)
        ]
        weights[-1] *= 0.05
        self.network = Network(weights, [np.zeros(width, np.float32) for width in widths[1:]])
        self._arrays = [*weights, *self.network.biases]
        self._means = [np.zeros_like(array) for array in self._arrays]
        self._squares = [np.zeros_like(array) for array in self._arrays]
        self._steps = 0

    def step(self, layers: list[Array], delta: Array, rate: float) -> None:
        """`delta` is the gradient of the loss at the outputs, for the pass that gave `layers`."""
        self._steps += 1
        rate *= (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for array, gradient, mean, square in zip(
            self._arrays,
            gradients(self.network, layers, delta),
            self._means,
            self._squares,
            strict=True,
        ):
            # The constants keep an idle unit's averages out of the slow, denormal range.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.005 * (gradient * gradient - square) + 1e-16
            array -= rate * mean / np.sqrt(square)


def gradients(network: Network, layers: list[Array], delta: Array) -> list[Array]:
    """Of the mean loss: for all the weights, and then all the biases."""
    weights: list[Array] = []
    biases: list[Array] = []
    delta, ones = delta / len(delta), np.ones(len(delta), np.float32)
    for depth in reversed(range(len(network.weights))):
        weights.insert(0, layers[depth].T @ delta)
        biases.insert(0, ones @ delta)
        if depth:
            delta = delta @ network.weights[depth].T
            delta *= layers[depth] > 0
    return [*weights, *biases]
