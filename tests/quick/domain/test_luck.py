"""Each game's measure of a hand, and the percentile that follows from it."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import exp, lgamma, log
from random import Random

import pytest

from domain.events import CardsDealt
from domain.games import GAMES
from domain.games.escoba.moves import HandsRefilled
from domain.luck import UNIT, percentile
from tests.support.grids import grid
from tests.support.luck import (
    crooked_truco,
    distance_from_uniform,
    new_match,
    percentile_of_deals,
)
from tests.support.tables import MemoryTable

RULES = ("house", "traditional")
TABLES = [
    (g.name, seats, rules) for g in GAMES.values() for seats in g.seat_counts for rules in RULES
]


def measure_of(game, rules, hand, face_up=""):
    deal = CardsDealt(hands=(tuple(hand.split()), ()), face_up=tuple(face_up.split()))
    return GAMES[game].measure(new_match(game, rules=rules), deal)


@pytest.mark.parametrize(
    ("game", "rules", "hand", "face_up", "worth"),
    [
        ("truco", "traditional", "1e 3o 4c", "", 42),
        ("truco", "traditional", "7o 7c 1c", "", 40),
        ("truco", "house", "1c 12o 2e", "", 35),
        ("brisca", "house", "1o 2o 12c", "5o", 35),
        ("escoba", "house", "7o 7c 2o 3b", "1o 1c 1e 1b", 14),
        ("dedo_cagado", "house", "1b 5o 5c 5e 6o 6c", "", -4),
        ("dedo_cagado", "traditional", "1b 1c 5o", "", -1),
    ],
)
def test_a_hand_is_worth_what_the_manual_says(game, rules, hand, face_up, worth):
    measure = measure_of(game, rules, hand, face_up)
    assert measure.worth(measure.hands[0]) == worth


@pytest.mark.parametrize(
    ("game", "face_up"), [("truco", ""), ("brisca", "3o"), ("dedo_cagado", "")]
)
def test_a_hand_s_place_is_its_place_among_all_the_hands_that_could_be_dealt(game, face_up):
    measure = measure_of(game, "traditional", "", face_up)
    deck = [card for card in GAMES[game].deck(new_match(game, 2, "traditional")) if card != face_up]
    hands = list(combinations(deck, 3))
    counts = Counter(map(measure.worth, hands))
    for hand in hands[::37]:
        worth = measure.worth(hand)
        better = sum(count for other, count in counts.items() if other > worth)
        assert better < measure.share_better(hand) * len(hands) < better + counts[worth]


@pytest.mark.parametrize("seats", GAMES["escoba"].seat_counts)
@pytest.mark.parametrize("rules", RULES)
def test_escoba_measures_the_cards_that_a_seat_goes_on_to_be_dealt(seats, rules):
    table = MemoryTable("escoba", seats, rules, {"target": None}).filled().played_out("random")
    deal, *refills = (each for each in table.events if isinstance(each, CardsDealt | HandsRefilled))
    held = [sum((each.hands[seat] for each in (deal, *refills)), ()) for seat in range(seats)]
    match = replace(table.state.match, round=None)
    assert list(table.state.game.measure(match, deal).hands) == held


@pytest.mark.parametrize("deals", [1, 2, 100, 101, 5000])
def test_the_percentile_is_the_gamma_distribution_s(deals):
    for spreads in (-3, -0.9, 0, 1, 2.5, 4):
        total = max(deals + spreads * deals**0.5, 0.001)
        above = sum(exp(n * log(total) - total - lgamma(n + 1)) for n in range(deals))
        found = percentile(deals, round(total * UNIT))
        assert found == pytest.approx(100 * (1 - above), abs=0.015)
    assert (percentile(deals, 0), percentile(deals, deals * 50 * UNIT)) == (0, 100)


@grid(
    "game seats rules deals",
    [(*table, deals) for table in TABLES for deals in (1, 4)],
    lambda game, seats, rules, deals: (seats, rules, deals) in ((2, "house", 1), (6, RULES[1], 4)),
)
def test_fair_deals_give_uniform_percentiles_however_few(game, seats, rules, deals):
    match, rng = new_match(game, seats, rules), Random(f"{game} {seats} {rules}")
    found = [percentile_of_deals(game, match, deals, rng) for _ in range(1200 // deals)]
    assert distance_from_uniform(found) < 1.95


@pytest.mark.parametrize(("rules", "deals"), [("house", 800), ("traditional", 1600)])
def test_a_top_card_in_one_deal_of_ten_stands_out_in_the_deals_of_fifty_games(rules, deals):
    match, rng = new_match("truco", rules=rules), Random(0)
    fair = [percentile_of_deals("truco", match, deals, rng) for _ in range(3)]
    with crooked_truco(top=4):
        crooked = [percentile_of_deals("truco", match, deals, rng) for _ in range(3)]
    assert max(fair) < 99 < min(crooked)
