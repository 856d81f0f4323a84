"""The rules, table sizes and scores that training deals its rounds at."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from domain.games.truco.options import TrucoOptions, preset
from worker.bots.truco.deck import NO_CARD
from worker.bots.truco.rounds import Rounds
from worker.bots.truco.training.simulator import begin


def training_tables(size: int, rng: Generator) -> Iterator[Rounds]:
    """Mostly the presets, and some tables with any options."""
    yield _deal(preset("traditional", 2), 2, 4 * size, rng)
    yield _deal(preset("house", 2), 2, 3 * size // 2, rng)
    yield _deal(preset("traditional", 4), 4, size, rng)
    yield _deal(_any_options(rng), 2, size, rng)
    yield _deal(_any_options(rng), rng.choice([4, 6]), size // 2, rng)


def _any_options(rng: Generator) -> TrucoOptions:
    changes: dict[str, Any] = {
        "ranking": str(rng.choice(["house", "traditional"])),
        "target": int(rng.choice([15, 30])),
    }
    if rng.random() < 0.4:
        return preset("house", 2).model_copy(update=changes)
    changes |= {"falta": str(rng.choice(["leader", "malas_win"])), "flor": rng.random() < 0.5}
    return preset("traditional", 2).model_copy(update=changes)


def _deal(options: TrucoOptions, seats: int, size: int, rng: Generator) -> Rounds:
    leading = rng.integers(options.target, size=size)
    trailing = np.rint(leading * np.sqrt(rng.random(size))).astype(int)
    scores = rng.permuted(np.column_stack([leading, trailing]), axis=1)
    decks = rng.permuted(np.tile(np.arange(NO_CARD), (size, 1)), axis=1)
    hands = decks[:, : 3 * seats].reshape(size, seats, 3)
    return begin(options, scores, rng.integers(seats, size=size), hands)
