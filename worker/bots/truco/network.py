"""A small network of rectified layers, and the mixed strategy that its outputs stand for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from worker.bots.truco.deck import Array

WEIGHTS = Path(__file__).with_name("strategy.npz")


@dataclass
class Network:
    weights: list[Array]
    biases: list[Array]

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            arrays = list(stored.values())
        return cls(arrays[: len(arrays) // 2], arrays[len(arrays) // 2 :])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, *self.weights, *self.biases)

    def layers(self, inputs: Array) -> list[Array]:
        """The values at every layer, from the inputs to the outputs."""
        layers = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            layer = layers[-1] @ weights
            layer += biases
            if weights is not self.weights[-1]:
                np.maximum(layer, 0, out=layer)
            layers.append(layer)
        return layers

    def __call__(self, inputs: Array) -> Array:
        return self.layers(inputs)[-1]


def move_chances(outputs: Array, legal: Array) -> Array:
    """The chance of making each move."""
    # NumPy reduces short rows slowly, so moves go down the columns meanwhile.
    logits = np.where(legal, outputs, -np.inf).T.copy()
    weights = np.exp(logits - logits.max(axis=0))
    chances: Array = (weights / weights.sum(axis=0)).T
    return chances
