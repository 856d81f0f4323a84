from itertools import combinations

import pytest

from domain.cards import DECKS, without
from domain.games import GAMES
from tests.quick.domain.games.dealt_round import Dealt, cards, unstarted

BRISCA = GAMES["brisca"]
HIGH_TO_LOW = [1, 3, 12, 11, 10, 9, 8, 7, 6, 5, 4, 2]
THREE = ("4c 5c 6c", "1c 5e 6e", "7c 5b 6b")


def brisca(*hands, trump="4o", **setting):
    return Dealt("brisca", hands, up=trump, **setting)


def after_a_trick(held, trump, **setting):
    """Seat 0 has taken a trick, holds `held`, and is to lead."""
    table = brisca(f"1c 4c {held}", "5c 6c 4e", trump=trump, stock="5e 6e", **setting)
    return table.play("0 play 1c, 1 play 5c")


def last_trick(points, ace_taker, **setting):
    """Seat 0 has taken the first trick and will take the last, which is worth nothing."""
    table = brisca("5c 6c 7c", "4c 6e 7e", **setting).later(
        hands=(("5c",), ("4c",)),
        stock=(),
        played=cards("4b 5b 1o 6b"),
        takers=(0, ace_taker),
        points=points,
    )
    return table.play("0 play 5c, 1 play 4c")


@pytest.mark.parametrize(
    ("deck", "seats", "removed"),
    [
        (40, 2, ""),
        (40, 3, "2o"),
        (40, 4, ""),
        (40, 5, ""),
        (40, 6, "2o 2c 2e 2b"),
        (48, 2, ""),
        (48, 3, ""),
        (48, 4, ""),
        (48, 5, "2o 2c 2e"),
        (48, 6, ""),
    ],
)
def test_2s_are_removed_until_the_deck_divides_and_120_points_remain(deck, seats, removed):
    in_play = BRISCA.deck(unstarted("brisca", seats, deck=deck))
    assert without(DECKS[deck], *in_play) == cards(removed)

    hands = [" ".join(in_play[3 * seat : 3 * seat + 3]) for seat in range(seats)]
    table = brisca(*hands, trump="12b", deck=deck)
    for _ in in_play:
        (seat,) = table.to_act
        table.play(f"{seat} {table.legal(seat)[0]}")

    assert (table.over, sum(table.view().points)) == ("round", 120)


@pytest.mark.parametrize(("direction", "first"), [("clockwise", 3), ("anticlockwise", 1)])
def test_the_dealers_right_is_dealt_to_first_and_leads(direction, first):
    deal = BRISCA.deal(unstarted("brisca", 4, direction=direction), DECKS[40])  # Seat 0 deals.

    assert deal.hands[first] == cards("1o 5o 11o")
    assert deal.hands[(first + 1) % 4] == cards("2o 6o 12o")
    assert deal.face_up == ("3c",)
    assert brisca(*THREE, "1b 3b 4b", dealer=0, direction=direction).to_act == [first]


def test_each_card_of_a_suit_beats_all_below_it():
    for high, low in combinations(HIGH_TO_LOW, 2):
        table = brisca(f"{low}c 4e 5e", f"{high}c 4b 5b", deck=48)

        assert table.play(f"0 play {low}c, 1 play {high}c").to_act == [1]


@pytest.mark.parametrize(
    ("led", "answer", "points"),
    [
        ("1c", "2o", (0, 11)),
        ("2o", "3c", (10, 0)),
        ("2c", "12e", (4, 0)),
        ("10o", "11o", (0, 5)),
        ("7c", "3c", (0, 10)),
    ],
)
def test_the_highest_trump_or_else_the_suit_led_takes_the_card_points(led, answer, points):
    table = brisca(f"{led} 4e 5e", f"{answer} 4b 5b").play(f"0 play {led}, 1 play {answer}")

    assert table.view().points == points


@pytest.mark.parametrize(
    ("follow", "led", "hand", "allowed"),
    [
        ("suit_or_trump", "4c", "5c 5o 5e", "5c 5o"),
        ("suit_or_trump", "4c", "5c 5b 5e", "5c"),
        ("suit_or_trump", "4c", "5b 5o 5e", "5b 5o 5e"),
        ("suit_or_trump", "6o", "5c 5o 5e", "5o"),
        ("suit_or_trump", "6o", "5c 5b 5e", "5c 5b 5e"),
        ("free", "4c", "5c 5o 5e", "5c 5o 5e"),
    ],
)
def test_only_a_seat_that_holds_the_suit_led_must_follow_or_trump(follow, led, hand, allowed):
    table = brisca("4c 6o 4b", hand, follow=follow).play(f"0 play {led}")

    assert table.legal(1) == [f"play {card}" for card in cards(allowed)]


def test_a_failure_to_follow_is_told_what_to_play():
    table = brisca("4c 6o 4b", "5c 5o 5e").play("0 play 4c")

    assert table.refusal("1 play 5e") == "must_follow_suit"
    assert table.refusal_detail("1 play 5e") == "You hold copas: play a copa or a trump"
    assert table.refusal_detail("1 play 5e", "es") == "Tienes copas: juega una copa o un triunfo"


@pytest.mark.parametrize(("direction", "dealer"), [("clockwise", 1), ("anticlockwise", 2)])
def test_the_winner_draws_first_and_the_rest_in_playing_order(direction, dealer):
    table = brisca(*THREE, stock="10e 11e 12e", direction=direction, dealer=dealer)

    table.play("0 play 4c, 1 play 1c, 2 play 7c")

    assert [table.hand(seat) for seat in range(3)] == ["5c 6c 12e", "5e 6e 10e", "5b 6b 11e"]
    assert table.to_act == [1]


def test_the_turned_card_is_drawn_last_and_is_the_only_draw_that_others_see():
    table = brisca("1c 5c 6c", "4c 5e 6e").later(stock=("7b", "4o"))

    table.play("0 play 1c, 1 play 4c")

    assert table.hand(1) == "5e 6e 4o"
    assert table.events[-1].seen_by(None).cards == (None, "4o")
    assert (table.view().trump, table.view().stock_size) == ("4o", 0)


def test_the_7_takes_a_higher_card_the_2_takes_the_7_to_the_4_and_nothing_else_does():
    allowed = {
        (given, turned)
        for given in HIGH_TO_LOW
        for turned in HIGH_TO_LOW
        if given != turned
        and not after_a_trick(f"{given}o", f"{turned}o", deck=48, exchange=True).refusal(
            f"0 exchange {given}o"
        )
    }

    assert allowed == {
        *[(7, 1), (7, 3), (7, 12), (7, 11), (7, 10), (7, 9), (7, 8)],
        *[(2, 7), (2, 6), (2, 5), (2, 4)],
    }


def test_an_exchange_is_public_keeps_the_turn_and_may_be_followed_by_another():
    table = brisca("1c 7o 2o", "5c 6c 4e", trump="1o", stock="5e 6e", exchange=True)

    table.play("0 play 1c, 1 play 5c, 0 exchange 7o, 0 exchange 2o")

    assert (table.hand(0), table.view().trump, table.to_act) == ("5e 1o 7o", "2o", [0])
    assert [each.card for each in table.view().exposed] == ["1o", "7o"]


def test_an_exchange_needs_the_option_the_turn_a_trump_and_an_undrawn_card():
    def ready(held="7o", *, exchange=True):
        return after_a_trick(held, "1o", exchange=exchange)

    assert "exchange 7o" in ready().legal(0)
    assert ready(exchange=False).refusal("0 exchange 7o") == "no_exchange"
    assert ready().play("0 play 4c").refusal("0 exchange 7o") == "not_your_turn"
    assert ready("7b").refusal("0 exchange 7b") == "wrong_exchange"
    assert ready("7b").refusal("0 exchange 7o") == "card_not_held"
    assert ready().later(stock=()).refusal("0 exchange 7o") == "trump_drawn"


def test_a_partners_trick_does_not_allow_an_exchange():
    hands = ("1c 4c 4b", "5c 5b 4e", "6c 7o 6b", "7c 7b 7e")
    table = brisca(*hands, trump="1o", rules="traditional")

    table.play("0 play 1c, 1 play 5c, 2 play 6c, 3 play 7c, 0 play 4b, 1 play 5b")

    assert table.refusal("2 exchange 7o") == "exchange_needs_trick"


def test_partners_pool_their_card_points():
    table = brisca("4c 4b 4e", "10c 5b 5e", "1c 6b 6e", "7c 7b 7e", rules="traditional")

    assert table.play("0 play 4c, 1 play 10c, 2 play 1c, 3 play 7c").view().points == (13, 0)


@pytest.mark.parametrize(
    ("points", "scoring", "scores"),
    [
        ((61, 59), "rounds", [1, 0]),
        ((59, 61), "rounds", [0, 1]),
        ((60, 60), "rounds", [0, 0]),
        ((59, 61), "card_points", [59, 61]),
    ],
)
def test_a_round_scores_1_for_the_most_card_points_or_the_points(points, scoring, scores):
    assert last_trick(points, 1, scoring=scoring, bonuses=False).scores == scores


def test_the_ace_of_trumps_scores_for_the_side_that_captured_it():
    assert last_trick((70, 50), 1).points == [(0, 1, "most_card_points"), (1, 1, "brisca")]


def test_baza_is_for_every_trick_and_not_for_every_card_point():
    assert last_trick((120, 0), 0).scores == [3, 0]
    table = brisca("4c 6c 7c", "5c 6e 7e").later(
        hands=(("4c",), ("5c",)), stock=(), played=("1o", "6b"), takers=(0,), points=(120, 0)
    )
    assert table.play("0 play 4c, 1 play 5c").scores == [2, 0]


@pytest.mark.parametrize(
    ("before", "over", "winners"),
    [
        ([28, 20], "round", []),
        ([29, 20], "game", [0]),
        ([29, 29], "round", []),
        ([31, 31], "round", []),
        ([30, 31], "game", [1]),
    ],
)
def test_the_target_wins_only_for_a_sole_leader(before, over, winners):
    table = last_trick((70, 50), 1, scores=before)  # A point each.

    assert (table.over, table.winners) == (over, winners)
