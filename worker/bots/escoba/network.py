"""The network that says how many more points than its rivals a side can still expect."""

from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("network.npz")
# Cards, oros, the 7 of oros, the 7s or the setenta, and all other points.
OUTPUTS = 5


class Network(NamedTuple):
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(*(arrays[name] for name in cls._fields))

    def layers(self, rows: Floats) -> tuple[Floats, Floats, Floats]:
        """The two hidden layers and the outputs. A network may read only the first features."""
        hidden1 = np.maximum(rows[:, : len(self.first)] @ self.first + self.first_bias, 0)
        hidden2 = np.maximum(hidden1 @ self.second + self.second_bias, 0)
        return hidden1, hidden2, hidden2 @ self.last + self.last_bias
