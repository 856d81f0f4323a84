import pytest

from tests.quick.domain.games.dealt_round import in_turn, truco

TWO = ("1e 1b 4c", "4o 5c 6b")
FOUR = ("4o 5o 6c", "4c 5c 6e", "1e 1b 7b", "4b 5b 6o")
SEAT_0_WINS = "0 play 1e, 1 play 4o, 0 play 1b, 1 play 5c"


@pytest.mark.parametrize(
    ("ladder", "accepted", "declined"),
    [
        ("truco", [2, 0], [1, 0]),
        ("truco retruco", [3, 0], [0, 2]),
        ("truco retruco vale_cuatro", [4, 0], [3, 0]),
    ],
)
def test_each_truco_ladder_has_its_price_accepted_and_declined(ladder, accepted, declined):
    calls, seat = in_turn(ladder)

    played = truco(*TWO).play(*calls, f"{seat} accept", SEAT_0_WINS)
    given_up = truco(*TWO).play(*calls, f"{seat} decline")

    assert (played.over, played.scores) == ("round", accepted)
    assert (given_up.over, given_up.scores) == ("round", declined)


@pytest.mark.parametrize(
    ("ending", "scores"),
    [
        ("1 decline", [3, 0]),
        ("1 accept, 0 play 1b, 1 play 5c", [4, 0]),
        ("1 accept, 0 fold", [0, 4]),
    ],
)
def test_the_side_that_accepted_may_raise_on_a_later_turn(ending, scores):
    table = truco(*TWO).play("0 call truco, 1 accept, 0 play 1e")

    table.play("1 call retruco, 0 accept, 1 play 4o, 0 call vale_cuatro", ending)

    assert table.scores == scores


@pytest.mark.parametrize(
    ("before", "move", "code"),
    [
        ([], "0 call retruco", "truco_out_of_order"),
        ([], "0 call vale_cuatro", "truco_out_of_order"),
        ([], "1 call truco", "not_your_turn"),
        ([], "0 accept", "no_call_waiting"),
        ([], "0 decline", "no_call_waiting"),
        (["0 call truco"], "1 call truco", "truco_out_of_order"),
        (["0 call truco"], "1 call vale_cuatro", "truco_out_of_order"),
        (["0 call truco"], "0 accept", "not_your_turn"),
        (["0 call truco"], "0 play 1e", "call_waiting"),
        (["0 call truco"], "1 play 4o", "call_waiting"),
        (["0 call truco"], "1 fold", "call_waiting"),
        (["0 call envido"], "1 call truco", "call_waiting"),
        (["0 call truco, 1 accept"], "0 call retruco", "own_call"),
        (["0 call truco, 1 accept"], "1 call retruco", "not_your_turn"),
        (["0 call truco, 1 call retruco, 0 accept, 0 play 1e"], "1 call vale_cuatro", "own_call"),
        (in_turn("truco retruco vale_cuatro")[0], "1 call vale_cuatro", "truco_out_of_order"),
    ],
)
def test_a_call_or_an_answer_out_of_place_is_refused(before, move, code):
    assert truco(*TWO).play(*before).refusal(move) == code


def test_either_partner_may_answer_and_the_first_answer_binds():
    table = truco(*FOUR).play("0 play 4o, 1 call truco")
    assert table.to_act == [0, 2]

    table.play("0 accept")

    assert table.refusal("2 decline") == "not_your_turn"
    assert table.to_act == [1]


def test_the_turn_returns_to_the_seat_that_was_due_whoever_raised():
    assert truco(*FOUR).play("0 call truco, 3 call retruco, 2 accept").to_act == [0]


def test_the_callers_partner_may_not_raise():
    table = truco(*FOUR).play("0 call truco, 1 accept, 0 play 4o, 1 play 4c")

    assert table.refusal("2 call retruco") == "own_call"


def test_house_bets_have_a_truco_and_no_raise():
    table = truco(*TWO, rules="house").play("0 call truco")

    assert table.legal(1) == ["accept", "decline"]
    assert table.refusal("1 call retruco") == "not_in_house_bets"
    assert table.play("1 accept", SEAT_0_WINS).scores == [2, 0]


def test_the_score_is_not_capped_at_the_target():
    table = truco(*TWO, scores=[29, 29]).play("0 call truco, 1 accept", SEAT_0_WINS)

    assert (table.over, table.scores, table.winners) == ("game", [31, 29], [0])
