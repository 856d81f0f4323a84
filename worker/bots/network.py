"""The neural network of every trained bot, and its files. It needs NumPy alone."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]

# An untrained network's outputs are near zero, which is no preference and no expectation.
OUTPUT_SCALE = 0.1


class Network(NamedTuple):
    """Dense layers, all but the last rectified. Each matrix has a row for each of its inputs."""

    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    @classmethod
    def untrained(cls, widths: Sequence[int], rng: np.random.Generator) -> Self:
        """`widths` runs from the inputs to the outputs."""
        weights = [
            rng.standard_normal(shape, np.float32) * shape[0] ** -0.5 for shape in pairwise(widths)
        ]
        weights[-1] *= OUTPUT_SCALE
        return cls(tuple(weights), tuple(np.zeros(width, np.float32) for width in widths[1:]))

    @classmethod
    def load(cls, path: Path, name: str) -> Self:
        with np.load(path, allow_pickle=False) as file:
            depth = sum(key.startswith(f"{name}.weights.") for key in file)
            if not depth:
                raise KeyError(f"{path} has no network named {name}")
            return cls(
                tuple(file[f"{name}.weights.{layer}"] for layer in range(depth)),
                tuple(file[f"{name}.biases.{layer}"] for layer in range(depth)),
            )

    def forward(self, rows: Floats) -> Floats:
        """A row of outputs for each row of inputs. In a loss, the arrays are JAX's."""
        maximum = rows.__array_namespace__().maximum
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            rows = maximum(rows @ weights + biases, 0)
        return rows @ self.weights[-1] + self.biases[-1]


def save_networks(path: Path, **networks: Network) -> None:
    """Write one .npz file, from which `Network.load` reads each by its name."""
    arrays = {
        f"{name}.{field}.{layer}": array
        for name, network in networks.items()
        for field, layers in network._asdict().items()
        for layer, array in enumerate(layers)
    }
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
