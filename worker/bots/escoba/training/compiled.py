"""Self-play compiled by numba."""

from collections.abc import Callable
from inspect import getmembers, isfunction

from numba import njit, types
from numba.extending import overload_method, register_jitable

from worker.bots.escoba import features, inference, opponent_model, position, replies
from worker.bots.escoba.training import rivals, selfplay


def compiled_round() -> Callable[..., None]:
    """Compile here, since the expert runs these modules without numba."""
    # Nothing is cached, since numba detects a change only in the outermost file.
    overload_method(types.Integer, "bit_count")(lambda cards: _bit_count)
    for module in (position, opponent_model, inference, replies, features, rivals, selfplay):
        for _, function in getmembers(module, isfunction):
            if function.__module__ == module.__name__:
                register_jitable(error_model="numpy")(function)
    compiled: Callable[..., None] = njit(selfplay.play_round)
    return compiled


def _bit_count(cards):  # type: ignore[no-untyped-def]
    """numba lacks `int.bit_count`, and would refuse a stand-in that had annotations."""
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count
