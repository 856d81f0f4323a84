from statistics import fmean

import pytest

from tests.benchmarks.review import LEVELS, reviewed_games


@pytest.mark.parametrize("name", ["truco", "brisca", "escoba"])
def test_a_moves_cost_ranks_random_worst_then_basic_then_expert(name):
    random, basic, expert = (
        fmean(each.cost for review, _ in reviewed_games(name, level) for each in review)
        for level in LEVELS
    )
    assert random > basic > expert
