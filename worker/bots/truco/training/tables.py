"""The rules, table sizes, scores and rivals that training deals its rounds with."""

from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from numpy.random import Generator

from domain.games.truco.options import TrucoOptions, preset
from worker.bots.truco.deck import NO_CARD, Array
from worker.bots.truco.position import MOST_SEATS, NOBODY, undealt
from worker.bots.truco.strategy import LEANS, network_for
from worker.bots.truco.training.compiled import deal_all
from worker.bots.truco.training.styles import TRAITS

# Each table that could have signs draws one of these: the share of its seats that make them.
SIGNERS = 0, 0, 0.6, 1


@dataclass
class Tables:
    """One row a round, between a home side and an away side."""

    positions: Array
    home: Array
    lean: Array
    # The side that a rule player has, or `NOBODY`, and where in its range each of its traits lies.
    rule_side: Array
    styles: Array

    @classmethod
    def between_networks(cls, positions: Array, home: Array) -> Self:
        """The positions are all of one kind of table."""
        size, name = len(positions), network_for(positions["seats"][0], positions["house_bets"][0])
        lean = np.full(size, LEANS[name])
        return cls(positions, home, lean, np.full(size, NOBODY), np.zeros((size, len(TRAITS))))


def undealt_record(options: TrucoOptions, seats: int) -> Array:
    """An array of one `Position`, as numba reads it."""
    fields = {name: np.asarray(value) for name, value in vars(undealt(options, seats)).items()}
    layout = [(name, value.dtype, value.shape) for name, value in fields.items()]
    return np.array([tuple(fields.values())], np.dtype(layout, align=True))


def shuffled_decks(size: int, rng: Generator) -> Array:
    return rng.permuted(np.tile(np.arange(NO_CARD), (size, 1)), axis=1)


def _any_options(rules: list[TrucoOptions], *seat_counts: int) -> Array:
    records = [
        undealt_record(options.model_copy(update={"ranking": ranking, "target": target}), seats)
        for options, ranking, target, seats in product(
            rules, ("house", "traditional"), (15, 30), seat_counts
        )
    ]
    return np.concatenate(records, dtype=records[0].dtype)


_HOUSE_BETS = [preset("house", 2)]
_TRADITIONAL_BETS = [
    preset("traditional", 2).model_copy(update={"falta": falta, "flor": flor})
    for falta, flor in product(("leader", "malas_win", "malas_end"), (False, True))
]
TRADITIONAL = undealt_record(preset("traditional", 2), 2)
# By network, each kind of table with its share of the rounds.
_KINDS = {
    "wary": ((0.88, TRADITIONAL), (0.12, _any_options(_TRADITIONAL_BETS, 2))),
    "usual": (
        (0.35, undealt_record(preset("house", 2), 2)),
        (0.45, undealt_record(preset("traditional", 4), 4)),
        (0.12, _any_options(_HOUSE_BETS, 2, 4, 6)),
        (0.08, _any_options(_TRADITIONAL_BETS, 4, 6)),
    ),
}


def training_tables(name: str, leans: tuple[float, float], size: int, rng: Generator) -> Tables:
    """Deal tables for this network. Each one's lean is the chance that it has a rule player."""
    kinds = np.concatenate([records for _, records in _KINDS[name]], dtype=TRADITIONAL.dtype)
    shares = [share / len(records) for share, records in _KINDS[name] for _ in records]
    tables = at_any_score(kinds.take(rng.choice(len(kinds), size, p=shares)), rng)
    tables.lean = rng.uniform(*leans, size)
    has_rule_player = rng.random(size) < tables.lean
    tables.rule_side = np.where(has_rule_player, 1 - tables.home, NOBODY)
    tables.styles = rng.random(tables.styles.shape) * has_rule_player[:, None]
    return tables


def at_any_score(positions: Array, rng: Generator) -> Tables:
    size = len(positions)
    leading = rng.integers(positions["target"])
    trailing = np.rint(leading * np.sqrt(rng.random(size)))
    positions["scores"] = rng.permuted(np.column_stack([leading, trailing]), axis=1)
    positions["mano"] = rng.integers(positions["seats"])
    could_sign = (positions["seats"] > 2) & (positions["ranking"] == 0)
    signers = could_sign[:, None] & (
        rng.random((size, MOST_SEATS)) < rng.choice(SIGNERS, (size, 1))
    )
    deal_all(positions, shuffled_decks(size, rng), signers)
    return Tables.between_networks(positions, rng.integers(2, size=size))
