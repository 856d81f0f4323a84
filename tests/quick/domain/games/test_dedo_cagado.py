import pytest

from domain.cards import DECKS, without
from domain.events import CardsDealt
from domain.games import GAMES
from tests.quick.domain.games.dealt_round import Dealt, cards, unstarted

DEDO = GAMES["dedo_cagado"]
THREE = ("2o 3o 1b", "2c 4o 5o 5c", "3c 4c")


def dedo(*hands, **setting):
    return Dealt("dedo_cagado", hands or THREE, **setting)


@pytest.mark.parametrize(("rules", "left_out"), [("house", "1o 1c 1e"), ("traditional", "1o")])
def test_the_deck_leaves_one_ace_without_a_partner(rules, left_out):
    deck = DEDO.deck(unstarted("dedo_cagado", 2, rules))

    assert without(DECKS[40], *deck) == cards(left_out)


@pytest.mark.parametrize(
    "sizes",
    [
        (18, 19),
        (12, 13, 12),
        (9, 10, 9, 9),
        (7, 8, 8, 7, 7),
        (6, 7, 6, 6, 6, 6),
        (5, 6, 6, 5, 5, 5, 5),
        (4, 5, 5, 5, 5, 5, 4, 4),
    ],
)
def test_all_cards_are_dealt_one_at_a_time_from_the_seat_after_the_dealer(sizes):
    match = unstarted("dedo_cagado", len(sizes))  # Seat 0 deals.

    hands = DEDO.deal(match, DEDO.deck(match)).hands

    assert tuple(map(len, hands)) == sizes
    assert (hands[1][0], hands[2 % len(sizes)][0]) == ("2o", "3o")


def test_the_first_seat_after_the_dealer_that_holds_cards_begins():
    assert dedo(dealer=0).to_act == [1]
    assert dedo("5o 5c", "2o 1b", "2c", discard="automatic").to_act == [1]


@pytest.mark.parametrize(
    ("direction", "hand"), [("anticlockwise", "2o 3o 1b 4o"), ("clockwise", "2o 3o 1b 4c")]
)
def test_a_draw_comes_from_the_right_goes_to_the_end_and_passes_the_turn(direction, hand):
    table = dedo(direction=direction).play("0 draw 1")

    assert (table.hand(0), table.to_act) == (hand, [1])


@pytest.mark.parametrize(("direction", "source"), [("anticlockwise", 2), ("clockwise", 3)])
def test_a_draw_passes_over_seats_with_no_cards(direction, source):
    assert dedo("1b", "", "2o", "2c", "", direction=direction).view().source == source


def test_everyone_sees_the_position_and_only_the_two_seats_the_card():
    (draw,) = dedo().play("0 draw 1").happened("card_drawn")

    seen = [draw.seen_by(viewer) for viewer in (0, 1, 2, None)]

    assert [(each.position, each.card) for each in seen] == [
        (1, "4o"),
        (1, "4o"),
        (1, None),
        (1, None),
    ]


def test_the_turn_skips_a_seat_that_the_draw_emptied():
    table = dedo("1b 3o", "2c", "2o 3c").play("0 draw 0")

    assert (table.to_act, table.points) == ([2], [(1, 1, "safe")])


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("0 draw 4", "no_such_position"),
        ("0 draw -1", "no_such_position"),
        ("1 draw 0", "not_your_turn"),
        ("0 discard 2o 3o", "not_a_pair"),
        ("0 discard 2o 2o", "not_a_pair"),
        ("0 discard 2o 2c", "card_not_held"),
        ("0 move 3 0", "no_such_position"),
        ("0 move 0 3", "no_such_position"),
        ("0 move -1 0", "no_such_position"),
        ("0 move 1 1", None),
    ],
)
def test_positions_and_pairs_must_exist(move, code):
    assert dedo().refusal(move) == code


def test_a_pair_stays_until_its_holder_discards_it_in_or_out_of_turn():
    table = dedo().play("0 draw 0, 1 draw 0")
    assert table.hand(0) == "2o 3o 1b 2c"

    table.play("0 discard 2c 2o")

    assert (table.hand(0), table.to_act) == ("3o 1b", [2])
    assert table.events[-1].seen_by(None).positions == (0, 3)


def test_of_three_alike_any_two_go():
    assert dedo("5b 1b", "5o 5c 5e").legal(1) == ["discard 5o 5c", "discard 5o 5e", "discard 5c 5e"]


def test_the_table_discards_the_leftmost_card_with_its_nearest_partner():
    table = dedo("5e 6o 6c 5o 1b 5c", "5b", discard="automatic")

    assert table.view().discarded == cards("5o 5e 6o 6c")
    assert table.hand(0) == "1b 5c"
    assert table.refusal("0 discard 1b 5c") == "discards_are_automatic"


def test_the_table_discards_after_a_draw_before_the_turn_passes():
    table = dedo("2o", "2c 3o", "3c 1b", discard="automatic").play("0 draw 0")

    assert (table.hand(0), table.scores, table.to_act) == ("", [1, 0, 0], [1])


@pytest.mark.parametrize(
    ("move", "hand"), [("1 move 0 2", "4o 5o 2c 5c"), ("1 move 3 0", "5c 2c 4o 5o")]
)
def test_a_moved_card_ends_at_its_position_and_a_draw_takes_the_hand_as_it_lies(move, hand):
    table = dedo().play(move)
    assert (table.hand(1), table.to_act) == (hand, [0])

    assert table.play("0 draw 0").view(0).hand[-1] == cards(hand)[0]


def test_only_its_holder_sees_a_shuffled_order_and_each_shuffle_is_new():
    table = dedo().play(*["1 shuffle"] * 5)

    shuffles = table.happened("hand_shuffled")

    assert len({each.hand for each in shuffles}) > 1
    assert sorted(table.view(1).hand) == ["2c", "4o", "5c", "5o"]
    assert [shuffles[-1].seen_by(viewer).hand for viewer in (0, 1, None)] == [
        None,
        table.view(1).hand,
        None,
    ]


def test_a_seat_has_30_moves_and_shuffles_between_any_two_draws():
    table = dedo().play(*["2 move 0 1, 2 shuffle"] * 15)

    assert table.refusal("2 shuffle") == table.refusal("2 move 0 1") == "too_many_reorderings"
    assert table.refusal("1 shuffle") is None
    assert table.play("0 draw 0").refusal("2 shuffle") is None


def test_discards_go_on_after_the_30_and_do_not_renew_them():
    table = dedo().play(*["1 shuffle"] * 30, "1 discard 5o 5c")

    assert table.refusal("1 shuffle") == "too_many_reorderings"


@pytest.mark.parametrize(("dealer", "to_act"), [(0, [2]), (2, [0])])
def test_a_seat_that_discards_its_last_cards_is_safe_and_any_turn_of_its_passes(dealer, to_act):
    table = dedo("2o 1b", "5o 5c", "2c", dealer=dealer).play("1 discard 5o 5c")

    assert (table.scores, table.to_act) == ([0, 1, 0], to_act)
    assert table.refusal("1 shuffle") == table.refusal("1 draw 0") == "already_safe"


def test_the_last_holder_loses_and_its_pairs_are_laid_down_for_it():
    table = dedo("2o 5o 1b 5c", "2c", "").play("0 draw 0")

    assert (table.over, table.scores, table.winners) == ("game", [0, 1, 1], [1, 2])
    assert (table.hand(0), table.view().odd_card) == ("1b", "1b")


def test_the_game_may_end_at_the_deal():
    table = dedo("1c 1e 1b", "5o 5c", rules="traditional")

    assert (table.over, table.winners, table.view().odd_card) == ("game", [1], "1b")


@pytest.mark.parametrize(
    ("hands", "code"),
    [
        (("2o 1b", "2c"), None),
        (("2o 1b", "3c"), "unpaired_cards"),
        (("2o", "2c"), "unpaired_cards"),
    ],
)
def test_cards_left_out_of_a_written_deal_must_pair_off(hands, code):
    deal = CardsDealt(hands=tuple(map(cards, hands)))

    refusal = DEDO.judge_deal(unstarted("dedo_cagado", 2), deal)

    assert (refusal and refusal.code) == code
