from random import Random

import pytest

from domain.cards import number
from tests.support.dedo_positions import (
    after_a_draw_that_pairs_nothing,
    against_a_creature_of_habit,
)
from tests.support.tables import MemoryTable
from worker.bots.dedo_cagado.tracking import Tracker


def draws(table, seat):
    return {table.choice(seat, "expert", Random(seed)).short() for seed in range(60)}


def after_losing_the_ace(*moves):
    """Seat 1 has drawn the ace from seat 0, and holds it last of four."""
    table = MemoryTable("dedo_cagado").dealt("1b 5o 6o 7o", "5c 6c 7c", dealer=0)
    return table.play("1 draw 0", *moves)


def test_a_card_known_to_be_the_ace_is_never_drawn():
    assert draws(after_losing_the_ace(), 0) == {"draw 0", "draw 1", "draw 2"}


def test_the_ace_is_followed_through_moves():
    table = after_losing_the_ace("1 move 3 0", "1 move 3 0")
    assert draws(table, 0) == {"draw 0", "draw 2", "draw 3"}


def test_the_ace_is_followed_through_discards():
    table = MemoryTable("dedo_cagado").dealt("1b 5o 6o", "7o 5c 7c 6c", dealer=0)
    assert draws(table.play("1 draw 0", "1 discard 7o 7c"), 0) == {"draw 0", "draw 1"}


def test_a_shuffle_loses_the_trail():
    assert len(draws(after_losing_the_ace("1 shuffle"), 0)) == 4


def test_the_ace_is_followed_between_other_seats():
    table = MemoryTable("dedo_cagado", 3).dealt("1b 5o 6o", "5c 7c 4c", "6c 7o 4o", dealer=1)
    table.play("2 draw 0", "0 draw 2", "1 draw 3")
    assert draws(table.play("2 draw 0"), 0) == {"draw 0", "draw 1"}


def test_with_three_aces_a_second_one_is_sought():
    table = MemoryTable("dedo_cagado", 3, options={"deck": "no_ace_of_oros"})
    table.dealt("1b 1c 5o", "5c 6o 7c", "6c 7o 1e", dealer=1)
    table.play("2 draw 0", "0 draw 2", "1 draw 3", "2 draw 1")
    assert draws(table, 0) == {"draw 2"}


@pytest.mark.parametrize("position", [0, 1])
def test_any_card_that_stays_is_shuffled_in_once(position):
    table = after_a_draw_that_pairs_nothing(position)
    assert table.choice(0, "expert").short() == "shuffle"
    assert table.play("0 shuffle").choice(0, "expert") is None


def test_the_ace_is_put_where_a_creature_of_habit_draws():
    assert against_a_creature_of_habit(draws=1).choice(0, "expert") is None
    assert against_a_creature_of_habit(draws=2).choice(0, "expert").short() == "move 2 0"


@pytest.mark.parametrize(("rules", "aces"), [("house", 1), ("traditional", 3)])
@pytest.mark.parametrize("level", ["expert", "sparring"])
def test_what_is_tracked_is_true(rules, aces, level):
    table, rng = MemoryTable("dedo_cagado", 4, rules).filled(), Random(4)
    while not table.state.closing:
        tracker = Tracker(aces, table.observation(0).history())
        for tracked, hand in zip(tracker.hands, table.state.match.round.hands, strict=True):
            for held, card in zip(tracked, hand, strict=True):
                assert held.card in (None, card)
                assert number(card) != 1 or tracker.ace_chance(held) > 0
        mover = table.mover
        table.step(level, rng)
        while not table.state.closing and (aside := table.choice(mover, level, rng, False)):
            table.play(f"{mover} {aside.short()}")
