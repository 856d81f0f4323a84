"""A small neural network, and the two trained ones that choose a card."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from worker.bots.brisca.codes import Flags, Floats

WEIGHTS = Path(__file__).with_name("networks.npz")


class Network(NamedTuple):
    weights: list[Floats]
    biases: list[Floats]

    @classmethod
    def load(cls, path: Path, name: str) -> Self:
        with np.load(path) as file:
            arrays = [file[key] for key in file if key.startswith(name)]
        return cls(arrays[: len(arrays) // 2], arrays[len(arrays) // 2 :])

    def to_dict(self, name: str) -> dict[str, Floats]:
        """The arrays as `load` expects them."""
        return {f"{name}_{at}": array for at, array in enumerate(self.weights + self.biases)}

    def layers(self, columns: Floats) -> list[Floats]:
        """Every layer's values, from the inputs to the outputs."""
        layers = [columns]
        for weights, bias in zip(self.weights, self.biases, strict=True):
            layer = weights @ layers[-1]
            layer += bias
            if weights is not self.weights[-1]:
                np.maximum(layer, 0, out=layer)
            layers.append(layer)
        return layers


def chances(logits: Floats, legal: Flags) -> Floats:
    """Of playing each slot, from a network's outputs."""
    logits = np.where(legal, logits, -np.inf)
    # The floor keeps the arithmetic out of slow subnormal numbers.
    odds = np.exp(np.maximum(logits - logits.max(0), -20)) * legal
    shares: Floats = odds / odds.sum(0)
    return shares
