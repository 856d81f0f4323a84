"""Self-play compiled by numba."""

from collections.abc import Callable

from numba import njit, types
from numba.extending import overload_method

from worker.bots.compiling import make_jitable
from worker.bots.escoba import (
    bits,
    features,
    inference,
    opponent_model,
    plays,
    position,
    replies,
    scoring,
)
from worker.bots.escoba.training import rivals, selfplay


def compiled_round() -> Callable[..., None]:
    """Compile here, since the expert runs these modules without numba."""
    # Nothing is cached, since numba detects a change only in the outermost file.
    overload_method(types.Integer, "bit_count")(lambda cards: _bit_count)
    make_jitable(bits, position, plays, scoring, opponent_model, error_model="numpy")
    make_jitable(inference, replies, features, rivals, selfplay, error_model="numpy")
    compiled: Callable[..., None] = njit(selfplay.play_round)
    return compiled


def _bit_count(cards):  # type: ignore[no-untyped-def]
    """numba lacks `int.bit_count`, and would refuse a stand-in that had annotations."""
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count
