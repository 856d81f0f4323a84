import pytest

from domain.games.truco.signs import true_signs
from tests.quick.domain.games.dealt_round import cards, truco
from tests.support.tables import MemoryTable

FOUR = ("1e 3o 4c", "7o 6o 5b", "4o 5c 6b", "2b 1c 12e")


def signs_seen(table, viewer):
    return [(made.seat, made.sign) for made in table.view(viewer).signs]


def test_a_sign_reaches_the_side_and_others_learn_only_that_it_was_made():
    table = truco(*FOUR, signals=True).play("0 signal 1e, 3 signal false ace")

    assert signs_seen(table, 0) == signs_seen(table, 2) == [(0, "1e"), (3, None)]
    assert signs_seen(table, 1) == signs_seen(table, 3) == [(0, None), (3, "false_ace")]
    assert signs_seen(table, None) == [(0, None), (3, None)]
    assert table.told()[-1] == "Seat 3 signs: a false ace"


def test_a_sign_may_be_a_lie_and_be_made_while_a_call_waits_but_is_never_listed():
    table = truco(*FOUR, signals=True).play("0 call truco, 2 signal 1b, 1 signal nothing")

    assert table.to_act == [1, 3]
    assert not [move for seat in range(4) for move in table.legal(seat) if "signal" in move]


def test_a_sign_takes_no_turn_and_leaves_the_clock_running():
    table = MemoryTable("truco", 4, "traditional", {"signals": True}, turn_ms=9000).dealt(*FOUR)
    before = table.view(0)
    table.now += 5000
    after = table.play("0 signal 1e", "1 signal 7o").view(0)

    assert (after.turn, after.deadline, after.legal) == (before.turn, before.deadline, before.legal)


def test_a_seat_makes_six_signs_a_round():
    table = truco(*FOUR, signals=True).play(*["1 signal two"] * 6)

    assert table.refusal("1 signal three") == "too_many_signs"
    assert table.refusal("3 signal three") is None
    table.play("0 call truco, 1 decline").next_round()
    assert table.refusal("1 signal three") is None


def test_no_sign_is_made_after_folding_or_without_the_option():
    assert truco(*FOUR, signals=True).play("0 fold").refusal("0 signal 1e") == "sign_after_fold"
    assert truco(*FOUR).refusal("0 signal 1e") == "no_signals"


@pytest.mark.parametrize(
    ("hand", "signs"),
    [
        ("7e 1e 1b", "1e 1b 7e envido"),
        ("3o 3c 2b", "three two"),
        ("1c 7o 7b", "7o false_ace"),
        ("7c 10c 4b", "envido"),
        ("6c 10c 7b", "nothing"),
    ],
)
def test_the_true_signs_of_a_hand(hand, signs):
    assert true_signs(cards(hand)) == signs.split()
