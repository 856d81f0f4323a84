import random
import sys
from itertools import combinations

import pytest

from domain.cards import DECKS, in_order
from domain.games.escoba import fifteen
from tests.quick.domain.games.dealt_round import Dealt, cards

WORTH = {
    36: {number: number for number in range(1, 10)},
    40: {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 10: 8, 11: 9, 12: 10},
    48: {number: number for number in range(1, 13)},
}


def after_30_turns_without_a_capture():
    """34 cards lie on the table, and seat 0 holds 1b, 2b and 12b."""
    table = Dealt(
        "escoba",
        ("1o 2o 3o", "4o 5o 6o"),
        up="7o 10o 11o 12o",
        stock="1c 2c 3c 4c 5c 6c 7c 10c 11c 12c 1e 2e 3e 4e 5e 6e 7e 10e 11e 12e 3b 4b 5b 6b"
        " 1b 7b 2b 10b 12b 11b",
    )
    for turn in range(30):
        table.play(f"{turn % 2} play {table.view(turn % 2).hand[0]}")
    return table


def steps_in_the_search(work):
    """How many lines of the search `work` runs: a measure that no busy machine can change."""
    steps = 0

    def count(frame, event, argument):
        nonlocal steps
        if frame.f_code.co_filename != fifteen.__file__:
            return None
        steps += 1
        return count

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        work()
    finally:
        sys.settrace(tracer)
    return steps


@pytest.mark.parametrize("deck", WORTH)
def test_the_search_finds_exactly_what_trying_every_subset_finds(deck):
    rng = random.Random(deck)
    for _ in range(60):
        card, *table = rng.sample(DECKS[deck], rng.randint(1, 11))
        expected = [
            in_order(take)
            for size in range(1, len(table) + 1)
            for take in combinations(table, size)
            if sum(WORTH[deck][int(each[:-1])] for each in (card, *take)) == 15
        ]

        assert sorted(fifteen.captures(card, tuple(table), deck)) == sorted(expected)
        assert fifteen.can_capture(card, tuple(table), deck) == bool(expected)


def test_200_captures_are_listed_for_a_card_and_the_state_says_so():
    table = after_30_turns_without_a_capture()

    listed = [move.split()[1] for move in table.legal(0) if "take" in move]

    assert (listed.count("1b"), listed.count("2b")) == (200, 200)
    assert table.view(0).unlisted_captures == ("1b", "2b")
    assert table.view(1).unlisted_captures == table.view(None).unlisted_captures == ()


def test_a_capture_that_is_not_listed_is_accepted():
    table = after_30_turns_without_a_capture()
    assert "play 1b take 3b 5b 6b" not in table.legal(0)

    assert table.play("0 play 1b take 3b 5b 6b").view().captured[0] == cards("1b 3b 5b 6b")


def test_a_table_of_34_cards_is_answered_without_trying_its_17_billion_subsets():
    table = after_30_turns_without_a_capture()
    assert len(table.view().table) == 34

    steps = steps_in_the_search(lambda: (table.legal(0), table.view(0), table.play("0 play 1b")))

    assert 0 < steps < 150_000


def test_a_crowded_table_with_no_capture_is_not_searched():
    evens = tuple(card for card in DECKS[48] if int(card[:-1]) % 2 == 0 and card != "2b")

    assert not fifteen.can_capture("2b", evens, 48)
    assert 0 < steps_in_the_search(lambda: fifteen.can_capture("2b", evens, 48)) < 500
