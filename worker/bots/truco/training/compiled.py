"""The simulator and the features, compiled by numba to run over many positions at once.

Nothing is cached, since numba detects a change only in this file.
"""

from collections.abc import Callable

from numba import njit
from numpy.random import Generator

from worker.bots.compiling import make_jitable
from worker.bots.truco import blunders, deck, features, inference, position, win_chance
from worker.bots.truco.deck import Array
from worker.bots.truco.features import FEATURES
from worker.bots.truco.training import hidden, simulator, styles

# The columns of the inputs: the features, the lean, whether the seat is on the away side, and then
# what only the critic reads: the hidden hands, whether the rival is a rule player, and its style.
IS_AWAY = FEATURES + 1
STYLE = IS_AWAY + 1 + hidden.HIDDEN_FEATURES
INPUTS = STYLE + 1 + len(styles.TRAITS)

make_jitable(blunders, deck, features, inference, position, win_chance, hidden, simulator, styles)


def _deal_all(positions: Array, decks: Array, signers: Array) -> None:
    for row in range(len(positions)):
        simulator.deal(positions[row], decks[row], signers[row])


def _make_all(positions: Array, rows: Array, moves: Array) -> None:
    for each in range(len(rows)):
        simulator.make(positions[rows[each]], moves[each])


def _advance(
    positions: Array, rule_side: Array, traits: Array, allowed: Array, rng: Generator
) -> None:
    """Make rule players' moves and forced ones, until a network has a choice or the round ends."""
    for row in range(len(positions)):
        now, may = positions[row], allowed[row]
        while not now.over:
            simulator.write_legal(now, may)
            if now.seat % 2 == rule_side[row]:
                simulator.make(now, styles.styled_move(now, may, traits[row], rng))
                continue
            blunders.rule_out_blunders(now, may)
            if may.sum() > 1:
                break
            simulator.make(now, may.argmax())


def _observe(positions: Array, rows: Array, inputs: Array, points: Array) -> None:
    for each in range(len(rows)):
        now = positions[rows[each]]
        assert features.write_features(now, inputs[each]) == FEATURES
        assert hidden.write_hidden(now, inputs[each], IS_AWAY + 1) == STYLE
        points[each] = hidden.point_value(now)


deal_all: Callable[..., None] = njit(_deal_all)
make_all: Callable[..., None] = njit(_make_all)
advance: Callable[..., None] = njit(_advance)
observe: Callable[..., None] = njit(_observe)
