from collections import Counter

import pytest

from domain.cards import DECKS
from domain.games.escoba.fifteen import total
from domain.games.escoba.scoring import setenta
from tests.quick.domain.games.dealt_round import Dealt, cards

TEN_CARDS = "1c 2c 3c 4c 5c 6c 1e 2e 3e 4e"
ALL_OROS = "1o 2o 3o 4o 5o 6o 7o 10o 11o 12o"


def ending(*piles, move="0 play 12b", lying="", last=None, escobas=None, **setting):
    """The sides have these piles, and seat 0 plays the round's last card."""
    seats = setting.pop("seats", len(piles))
    hands = [f"{number}o {number}c {number}e" for number in range(1, seats + 1)]
    table = Dealt("escoba", hands, up="1b 2b 3b 4b", **setting)
    return finish(table, piles, move, lying, last, escobas)


def finish(table, piles, move="0 play 12b", lying="", last=None, escobas=None):
    return table.later(
        hands=((move.split()[2],), *[()] * (table.match.seats - 1)),
        due=0,
        stock=(),
        table=cards(lying),
        captured=tuple(map(cards, piles)),
        escobas=escobas or (0,) * len(piles),
        last_capturer=last,
    ).play(move)


def awards(table):
    return {reason: (side, points) for side, points, reason in table.points}


def test_escobas_cards_oros_the_7_of_oros_and_sevens_each_score():
    table = ending("7o 1c 2c 3c 4c", "7c 7e 1o 2o", escobas=(0, 2))

    assert table.points == [
        (1, 2, "escobas"),
        (0, 1, "most_cards"),
        (1, 1, "most_oros"),
        (0, 1, "seven_of_oros"),
        (1, 1, "most_sevens"),
    ]


@pytest.mark.parametrize("scoring", ["sevens", "setenta"])
def test_a_tie_for_the_most_scores_for_nobody(scoring):
    assert ending("1o 7c 2e 3b", "2o 1c 3e 7b", "3o", scoring=scoring).points == []


def test_the_last_side_to_capture_takes_the_table_for_no_escoba():
    table = ending("1c 2c", "3c", lying="7o", last=1)

    assert table.view().captured[1] == cards("3c 7o 12b")
    assert table.scores == [0, 4]


def test_a_sweep_with_the_last_card_is_an_escoba():
    assert awards(ending("", "", move="0 play 12b take 5c", lying="5c"))["escobas"] == (0, 1)


def test_nobody_takes_the_table_if_nobody_has_captured():
    assert ending("", "", lying="7o", scoring="sevens").points == []


@pytest.mark.parametrize(
    ("pile", "count"),
    [
        ("7o 7c 7e 7b", 84),
        ("6o 1c 5e 4b", 63),
        ("3o 2c 10e 12b", 45),
        ("8o 9c 11e 11b", 40),
        ("7o 6o 12c 1c 2e 2b", 61),
        ("7o 7c 7e", 0),
    ],
)
def test_the_setenta_is_the_best_card_of_each_suit_and_needs_all_four(pile, count):
    assert setenta(cards(pile)) == count


def test_the_setenta_takes_the_place_of_the_most_sevens():
    scored = awards(ending("7o 7c 7e", "10o 10c 10e 10b", scoring="setenta"))

    assert scored["setenta"] == (1, 1)
    assert "most_sevens" not in scored


@pytest.mark.parametrize(
    ("deck", "oros", "bonus"),
    [
        (40, ALL_OROS, (0, 1)),
        (40, ALL_OROS.removeprefix("1o "), None),
        (48, ALL_OROS, None),
        (48, f"{ALL_OROS} 8o 9o", (0, 1)),
        (36, "1o 2o 3o 4o 5o 6o 7o 8o 9o", (0, 1)),
    ],
)
def test_fournier_adds_1_for_all_the_oros_of_the_deck(deck, oros, bonus):
    table = ending(oros, TEN_CARDS, move="0 play 1b", scoring="fournier", deck=deck)

    assert awards(table).get("all_oros") == bonus


@pytest.mark.parametrize(("scoring", "scores"), [("fournier", [8, 1]), ("sevens", [4, 1])])
def test_fournier_adds_all_oros_all_sevens_and_under_ten_cards_to_the_rest(scoring, scores):
    table = ending(f"{ALL_OROS} 7c 7e 7b", "1c 2c", escobas=(0, 1), scoring=scoring)

    assert table.scores == scores


@pytest.mark.parametrize(
    ("others", "bonus"),
    [([TEN_CARDS], None), ([TEN_CARDS.removeprefix("1c ")], (0, 2)), (["1c", "2c"], None)],
)
def test_fournier_adds_2_when_the_only_other_side_has_under_10_cards(others, bonus):
    assert awards(ending(ALL_OROS, *others, scoring="fournier")).get("under_ten_cards") == bonus


@pytest.mark.parametrize(
    ("piles", "scoring", "winners"),
    [
        (("1c", ""), "fournier", [0]),
        (("1c", ""), "sevens", []),
        (("1c", "2c"), "fournier", []),
        (("", ""), "fournier", []),
        (("1c", "", ""), "fournier", []),
    ],
)
def test_under_fournier_the_only_one_of_two_sides_to_capture_wins(piles, scoring, winners):
    scores = [0, 10, 0][: len(piles)]

    assert ending(*piles, scoring=scoring, target=15, scores=scores).winners == winners


@pytest.mark.parametrize(("penalty", "scores"), [(1, [-1, 0]), (3, [-3, 0]), (0, [0, 0])])
def test_a_missed_capture_costs_its_side_the_penalty_at_the_end(penalty, scores):
    assert ending("", "", lying="5c", penalty=penalty, seats=4, sides=2).scores == scores


def test_every_missed_turn_is_charged():
    table = Dealt("escoba", ("6b 12b 12c", "1c 3c 7c"), up="4o 6c 7e 11e")
    table.play("0 play 12b, 1 play 1c, 0 play 12c")
    assert table.scores == [0, 0]

    assert finish(table, ("", "")).scores == [-2, -1]


@pytest.mark.parametrize(
    ("scores", "over", "winners"),
    [
        ([13, 0], "round", []),
        ([14, 0], "game", [0]),
        ([14, 15], "round", []),
        ([14, 16], "game", [1]),
    ],
)
def test_a_target_wins_only_for_a_sole_leader_whatever_rounds_says(scores, over, winners):
    table = ending("1c", "", target=15, rounds=1, scores=scores)

    assert (table.over, table.winners) == (over, winners)


def test_without_a_target_level_leaders_share_the_win_after_the_last_round():
    table = ending("1c", "", "", rounds=2)
    assert (table.over, table.to_act) == ("round", [])

    finish(table.next_round(), ("", "1c", ""))

    assert (table.over, table.scores, table.winners) == ("game", [1, 1, 0], [0, 1])


def test_an_open_game_waits_until_every_seat_has_said_continue():
    table = ending("1c", "", "", rounds="open")
    assert (table.to_act, table.legal(2)) == ([0, 1, 2], ["continue", "stop"])
    assert table.refusal("0 play 1o") == "vote_pending"

    table.play("2 continue")
    assert table.refusal("2 stop") == "not_your_turn"

    table.play("0 continue, 1 continue")
    assert (table.over, table.to_act) == ("round", [])


def test_one_stop_ends_an_open_game():
    table = ending("1c", "", "", rounds="open").play("0 continue, 2 stop")

    assert (table.over, table.winners) == ("game", [0])


def test_there_is_no_vote_in_a_game_with_a_target():
    assert ending("1c", "", rounds="open", target=15).refusal("0 stop") == "round_over"


@pytest.mark.parametrize("rules", ["house", "traditional"])
def test_with_40_cards_what_is_left_on_the_table_totals_10_modulo_15(rules):
    table = Dealt("escoba", ("6b 12b 2b", "1c 3c 7c"), up="4o 6c 7e 11e", rules=rules)

    while not table.over:
        (seat,) = table.to_act
        table.play(f"{seat} {table.legal(seat)[0]}")

    (leftovers,) = table.happened("table_cleared")
    assert total(leftovers.cards, 40) % 15 == 10
    assert Counter(sum(table.view().captured, ())) == Counter(DECKS[40])
