"""The rules, table sizes, scores and rivals that training deals its rounds with."""

from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from numpy.random import Generator

from domain.games.truco.options import TrucoOptions, preset
from worker.bots.truco.deck import NO_CARD, Array
from worker.bots.truco.position import MOST_SEATS, NOBODY, undealt
from worker.bots.truco.strategy import USUAL_LEAN, is_wary, usual_lean
from worker.bots.truco.training.compiled import deal_all
from worker.bots.truco.training.styles import TRAITS

# A wary table trains at every lean up to this, so the lean to play with can be chosen afterwards.
MOST_WARY_LEAN = 0.4
# At a table that could have signs, the share of the seats that make them.
SIGNERS = 0.6


@dataclass
class Tables:
    """One row a round, between a home side and an away side."""

    positions: Array
    home: Array
    lean: Array
    # The side that a rule player has, or `NOBODY`, and where in its range each of its traits lies.
    ruled_side: Array
    styles: Array

    @classmethod
    def between_networks(cls, positions: Array, home: Array) -> Self:
        size, lean = len(positions), usual_lean(positions["seats"], positions["house_bets"])
        return cls(positions, home, lean, np.full(size, NOBODY), np.zeros((size, len(TRAITS))))


def undealt_record(options: TrucoOptions, seats: int) -> Array:
    """An array of one `Position`, as numba reads it."""
    fields = {name: np.asarray(value) for name, value in vars(undealt(options, seats)).items()}
    layout = [(name, value.dtype, value.shape) for name, value in fields.items()]
    return np.array([tuple(fields.values())], np.dtype(layout, align=True))


def shuffled_decks(size: int, rng: Generator) -> Array:
    return rng.permuted(np.tile(np.arange(NO_CARD), (size, 1)), axis=1)


def _any_options(*seat_counts: int) -> Array:
    rules = [preset("house", 2)] * 4 + [
        preset("traditional", 2).model_copy(update={"falta": falta, "flor": flor})
        for falta, flor in product(("leader", "malas_win", "malas_end"), (False, True))
    ]
    records = [
        undealt_record(options.model_copy(update={"ranking": ranking, "target": target}), seats)
        for options, ranking, target, seats in product(
            rules, ("house", "traditional"), (15, 30), seat_counts
        )
    ]
    return np.concatenate(records, dtype=records[0].dtype)


TRADITIONAL = undealt_record(preset("traditional", 2), 2)
_KINDS = (
    (0.66, TRADITIONAL),
    (0.11, undealt_record(preset("house", 2), 2)),
    (0.13, undealt_record(preset("traditional", 4), 4)),
    (0.06, _any_options(2)),
    (0.04, _any_options(4, 6)),
)
_UNDEALT = np.concatenate([records for _, records in _KINDS], dtype=TRADITIONAL.dtype)
_SHARES = [share / len(records) for share, records in _KINDS for _ in records]


def training_tables(size: int, rng: Generator) -> Tables:
    """Mostly the presets. The away side is a rule player as often as the lean says."""
    tables = at_any_score(_UNDEALT.take(rng.choice(len(_UNDEALT), size, p=_SHARES)), rng)
    wary = is_wary(tables.positions["seats"], tables.positions["house_bets"])
    tables.lean = np.where(wary, MOST_WARY_LEAN * rng.random(size), USUAL_LEAN)
    is_ruled = rng.random(size) < tables.lean
    tables.ruled_side = np.where(is_ruled, 1 - tables.home, NOBODY)
    tables.styles = rng.random(tables.styles.shape) * is_ruled[:, None]
    return tables


def at_any_score(positions: Array, rng: Generator) -> Tables:
    size = len(positions)
    leading = rng.integers(positions["target"])
    trailing = np.rint(leading * np.sqrt(rng.random(size)))
    positions["scores"] = rng.permuted(np.column_stack([leading, trailing]), axis=1)
    positions["mano"] = rng.integers(positions["seats"])
    could_sign = (positions["seats"] > 2) & (positions["ranking"] == 0)
    signers = could_sign[:, None] & (rng.random((size, MOST_SEATS)) < SIGNERS)
    deal_all(positions, shuffled_decks(size, rng), signers)
    return Tables.between_networks(positions, rng.integers(2, size=size))
