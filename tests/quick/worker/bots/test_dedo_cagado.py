from collections import Counter
from random import Random

import pytest

from tests.support.tables import MemoryTable

both_levels = pytest.mark.parametrize("level", ["random", "basic"])


def choices(table, seat, level, times):
    rng = Random(1)
    return Counter(table.choice(seat, level, rng).short() for _ in range(times))


@both_levels
def test_a_pair_is_discarded_before_drawing(level):
    table = MemoryTable("dedo_cagado").dealt("5o 6o 5c", "6c 1b 7o 7c")
    assert set(choices(table, 0, level, 30)) == {"discard 5o 5c"}


@both_levels
def test_a_pair_is_discarded_out_of_turn(level):
    table = MemoryTable("dedo_cagado").dealt("5o 6o 5c", "6c 1b 7o 7c")
    assert table.choice(1, level).short() == "discard 7o 7c"


@both_levels
def test_draws_are_uniform_and_the_hand_is_never_reordered(level):
    counts = choices(MemoryTable("dedo_cagado").dealt("5o 6o", "5c 1b 6c"), 0, level, 900)
    assert set(counts) == {"draw 0", "draw 1", "draw 2"}
    assert all(250 < count < 350 for count in counts.values())


def test_basic_discards_the_first_pair_in_the_standard_order():
    table = MemoryTable("dedo_cagado").dealt("2b 2e 5b 5e 5c", "5o 1b")
    assert table.choice(0).short() == "discard 5c 5e"
