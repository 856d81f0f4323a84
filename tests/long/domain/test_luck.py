"""Whole games, whose number of deals depends on the cards."""

from random import Random

import pytest

from domain.games import GAMES
from domain.luck import percentile
from tests.support.luck import crooked_truco, distance_from_uniform, figures_of_games


@pytest.mark.parametrize("rules", ["house", "traditional"])
def test_a_top_card_in_one_deal_of_ten_stands_out_within_fifty_games_of_truco(rules):
    with crooked_truco(top=4):
        total = figures_of_games("truco", rules, 50, Random(0))
    assert percentile(total.deals, total.luck) > 99


@pytest.mark.parametrize("game", GAMES)
def test_single_fair_games_give_uniform_percentiles(game):
    rng = Random(0)
    totals = [figures_of_games(game, "traditional", 1, rng) for _ in range(100)]
    assert distance_from_uniform([percentile(each.deals, each.luck) for each in totals]) < 1.95
