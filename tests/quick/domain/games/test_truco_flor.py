from itertools import combinations

import pytest

from domain.cards import DECKS
from domain.games.truco.flor import is_flor
from tests.quick.domain.games.dealt_round import cards, truco

FLOR_38, FLOR_26, FLOR_20, OTHER_26 = "7o 6o 5o", "1c 2c 3c", "10e 11e 12e", "6b 10b 11b"
PLAIN, OTHER_PLAIN = "4o 4c 4e", "5c 5e 5b"


def with_flor(*hands, **setting):
    return truco(*hands, flor=True, **setting)


def test_480_of_the_9880_hands_are_flor():
    assert sum(map(is_flor, combinations(DECKS[40], 3))) == 480


def test_without_the_option_three_of_a_suit_are_an_envido():
    table = truco(FLOR_38, PLAIN)

    assert table.refusal("0 call flor") == "no_flor_to_raise"
    assert table.play("0 call envido, 1 accept").scores == [2, 0]


def test_an_unopposed_flor_scores_3_at_the_deal_and_bars_the_envido():
    table = with_flor(PLAIN, FLOR_20)

    assert (table.points, table.to_act) == ([(1, 3, "only_flor")], [0])
    assert table.refusal("0 call envido") == "envido_after_flor"


def test_a_flor_that_reaches_the_target_ends_the_game_at_the_deal():
    table = with_flor(PLAIN, FLOR_20, scores=[29, 27])

    assert (table.over, table.winners) == ("game", [1])


@pytest.mark.parametrize(
    ("moves", "side", "points"),
    [
        ("1 accept", 1, 4),
        ("1 decline", 0, 3),
        ("1 call contraflor, 0 accept", 1, 6),
        ("1 call contraflor, 0 decline", 1, 4),
        ("1 call contraflor_al_resto, 0 accept", 1, 18),
        ("1 call contraflor_al_resto, 0 decline", 1, 4),
        ("1 call contraflor, 0 call contraflor_al_resto, 1 accept", 1, 18),
        ("1 call contraflor, 0 call contraflor_al_resto, 1 decline", 0, 6),
    ],
)
def test_each_flor_call_has_its_price_accepted_and_declined(moves, side, points):
    table = with_flor(FLOR_26, FLOR_38, scores=[12, 5]).play(moves)

    assert [scored[:2] for scored in table.points] == [(side, points)]
    assert table.to_act == [0]


def test_contraflor_al_resto_wins_the_game_in_the_malas_under_malas_win():
    table = with_flor(FLOR_26, FLOR_38, scores=[12, 5], falta="malas_win")

    assert table.play("1 call contraflor_al_resto, 0 accept").scores == [12, 30]


@pytest.mark.parametrize(("dealer", "scores"), [(1, [4, 0]), (0, [0, 4])])
def test_equal_flores_go_to_the_seat_nearest_the_mano(dealer, scores):
    assert with_flor(FLOR_26, OTHER_26, dealer=dealer).play(f"{dealer} accept").scores == scores


def test_the_first_holder_from_the_mano_has_called_and_only_holders_answer():
    table = with_flor(PLAIN, FLOR_26, FLOR_38, OTHER_PLAIN)

    assert table.to_act == [2]
    assert table.refusal("0 accept") == "not_your_turn"
    assert table.play("2 call contraflor").to_act == [1]


@pytest.mark.parametrize(
    ("hands", "moves", "scores"),
    [
        ((FLOR_26, PLAIN, FLOR_20, OTHER_PLAIN), [], [6, 0]),
        ((FLOR_26, PLAIN, FLOR_20, OTHER_PLAIN, FLOR_38, "1o 1e 1b"), [], [9, 0]),
        ((FLOR_20, FLOR_26, FLOR_38, PLAIN), ["1 accept"], [7, 0]),
        ((FLOR_20, FLOR_26, FLOR_38, PLAIN), ["1 decline"], [6, 0]),
        ((FLOR_20, FLOR_38, FLOR_26, PLAIN), ["1 accept"], [0, 4]),
        ((FLOR_20, FLOR_38, FLOR_26, OTHER_26), ["3 call contraflor, 2 decline"], [0, 7]),
    ],
)
def test_the_side_that_scores_adds_3_for_each_further_flor(hands, moves, scores):
    assert with_flor(*hands).play(*moves).scores == scores


@pytest.mark.parametrize(
    ("before", "move", "code"),
    [
        ([], "0 play 1c", "call_waiting"),
        ([], "1 call truco", "call_waiting"),
        ([], "1 call envido", "envido_after_flor"),
        ([], "1 call flor", "flor_out_of_order"),
        (["1 call contraflor"], "0 call contraflor", "flor_out_of_order"),
        (["1 call contraflor_al_resto"], "0 call contraflor", "flor_out_of_order"),
        (["1 accept"], "0 call contraflor", "no_flor_to_raise"),
    ],
)
def test_a_waiting_flor_takes_only_an_answer_or_a_higher_flor_call(before, move, code):
    assert with_flor(FLOR_26, FLOR_38).play(*before).refusal(move) == code


def test_every_flor_is_shown_when_the_round_ends_and_not_before():
    table = with_flor(FLOR_26, FLOR_38).play("1 decline")
    assert table.view().shown == ()

    table.play("0 fold")

    assert [each.cards for each in table.view().shown] == [cards(FLOR_26), cards(FLOR_38)]
