from collections import Counter
from itertools import combinations

import pytest

from domain.cards import DECKS
from domain.games.truco.envido import envido_count
from tests.quick.domain.games.dealt_round import cards, in_turn, truco

HAND_33, HAND_27 = "7o 6o 4c", "7e 12e 2b"
TWO = (HAND_33, HAND_27)
FALTA = object()
# The chain, what it pays accepted, and what it pays declined.
CHAINS = [
    ("envido", 2, 1),
    ("real_envido", 3, 1),
    ("falta_envido", FALTA, 1),
    ("envido envido", 4, 2),
    ("envido real_envido", 5, 2),
    ("envido falta_envido", FALTA, 2),
    ("real_envido falta_envido", FALTA, 3),
    ("envido envido real_envido", 7, 4),
    ("envido envido falta_envido", FALTA, 4),
    ("envido real_envido falta_envido", FALTA, 5),
    ("envido envido real_envido falta_envido", FALTA, 7),
]


def counting(*counts):
    """Hands with these counts, no two of which share a card."""
    free, hands = list(DECKS[40]), []
    for count in counts:
        hand = next(hand for hand in combinations(free, 3) if envido_count(hand) == count)
        free = [card for card in free if card not in hand]
        hands.append(" ".join(hand))
    return hands


def said(table):
    return [(each.seat, each.count) for each in table.view().declarations]


def test_the_9880_hands_have_the_known_envido_counts():
    unsuited = [108, 148, 244, 364, 508, 676, 868, 1084]
    suited = [364, 372, 372, 504, 504, 640, 640, 780, 408, 420, 284, 292, 148, 152]

    counts = Counter(map(envido_count, combinations(DECKS[40], 3)))

    assert counts == dict(enumerate(unsuited)) | dict(enumerate(suited, start=20))


@pytest.mark.parametrize(
    ("hand", "count"),
    [("10o 11c 12e", 0), ("7o 6c 12e", 7), ("10o 11o 7e", 20), ("7o 12o 6c", 27), ("7o 2o 5o", 32)],
)
def test_the_count_is_the_best_two_of_a_suit_or_the_best_card(hand, count):
    assert envido_count(cards(hand)) == count


@pytest.mark.parametrize(("falta", "worth"), [("leader", 20), ("malas_win", 26)])
@pytest.mark.parametrize(("chain", "accepted", "declined"), CHAINS)
def test_each_chain_has_its_price_accepted_and_declined(chain, accepted, declined, falta, worth):
    calls, seat = in_turn(chain)

    won = truco(*TWO, scores=[4, 10], falta=falta).play(*calls, f"{seat} accept")
    given_up = truco(*TWO, scores=[4, 10], falta=falta).play(*calls, f"{seat} decline")

    assert won.points == [(0, worth if accepted is FALTA else accepted, "envido_son_buenas")]
    assert given_up.points == [(1 - seat, declined, "call_declined")]
    assert given_up.to_act == [0]


def test_there_are_no_chains_but_the_eleven():
    def chains_from(chain):
        calls, seat = in_turn(chain)
        table = truco(*TWO).play(*calls)
        for move in table.legal(seat):
            if move.endswith("envido"):
                longer = f"{chain} {move.removeprefix('call ')}".strip()
                yield longer
                yield from chains_from(longer)

    assert sorted(chains_from("")) == sorted(chain for chain, _, _ in CHAINS)


@pytest.mark.parametrize(
    ("falta", "before", "after"),
    [
        ("leader", [0, 0], [30, 0]),
        ("leader", [3, 14], [19, 14]),
        ("leader", [3, 28], [5, 28]),
        ("leader", [28, 3], [30, 3]),
        ("malas_win", [3, 14], [30, 14]),
        ("malas_win", [14, 3], [30, 3]),
        ("malas_win", [3, 15], [18, 15]),
        ("malas_end", [3, 14], [4, 14]),
        ("malas_end", [10, 4], [15, 4]),
        ("malas_end", [3, 15], [18, 15]),
    ],
)
def test_the_falta_is_what_the_leader_lacks_or_in_the_malas_the_game(falta, before, after):
    table = truco(*TWO, scores=before, falta=falta).play("0 call falta_envido, 1 accept")

    assert table.scores == after


@pytest.mark.parametrize(
    ("falta", "before", "after"),
    [("malas_win", [2, 8], [18, 8]), ("malas_end", [2, 8], [3, 8]), ("malas_end", [2, 9], [11, 9])],
)
def test_a_table_may_say_where_the_malas_end(falta, before, after):
    table = truco(*TWO, scores=before, falta=falta, target=18, malas=9)

    assert table.play("0 call falta_envido, 1 accept").scores == after


@pytest.mark.parametrize(("answer", "scores"), [("0 accept", [2, 0]), ("0 decline", [0, 1])])
def test_el_envido_esta_primero_and_the_truco_still_waits(answer, scores):
    table = truco(*TWO).play("0 call truco, 1 call envido", answer)

    assert (table.scores, table.to_act, table.view().stake) == (scores, [1], 1)
    assert table.legal(1) == ["accept", "decline", "call retruco"]


def test_an_envido_over_a_truco_is_raised_and_settled_in_full():
    table = truco(*TWO).play("0 call truco, 1 call envido, 0 call real_envido")
    assert table.refusal("1 call retruco") == "call_waiting"

    assert table.play("1 accept, 1 decline").scores == [6, 0]


def test_an_envido_that_reaches_the_target_leaves_the_truco_unanswered():
    table = truco(*TWO, scores=[28, 29]).play("0 call truco, 1 call envido, 0 accept")

    assert (table.over, table.winners, table.to_act) == ("game", [0], [])
    assert table.refusal("1 accept") == "game_over"


@pytest.mark.parametrize(
    ("before", "move", "code"),
    [
        ("0 play 4c", "1 call envido", None),
        ("0 play 4c, 1 play 2b", "1 call envido", "envido_after_card"),
        ("0 play 4c, 1 call truco", "0 call envido", "envido_after_card"),
        ("0 play 4c, 1 call envido", "0 call real_envido", None),
        ("0 call truco, 1 accept", "0 call envido", "envido_after_truco"),
        ("0 call truco, 1 call retruco", "0 call envido", "envido_after_truco"),
        ("0 call envido, 1 decline", "0 call real_envido", "envido_played"),
        ("0 call envido, 1 accept", "0 call envido", "envido_played"),
        ("0 call real_envido", "1 call envido", "envido_out_of_order"),
    ],
)
def test_the_envido_is_opened_once_before_ones_card_and_before_a_truco(before, move, code):
    assert truco(*TWO).play(before).refusal(move) == code


def test_only_the_partner_who_has_not_played_answers_a_truco_with_envido():
    table = truco("4o 5o 6c", "4c 5c 6e", "1e 1b 7b", "4b 5b 6o").play("0 play 4o, 1 call truco")

    assert table.refusal("0 call envido") == "envido_after_card"
    assert table.refusal("2 call envido") is None


@pytest.mark.parametrize(
    ("counts", "declarations", "side"),
    [
        ((33, 27), [(0, 33), (1, None)], 0),
        ((27, 33), [(0, 27), (1, 33)], 1),
        ((27, 27), [(0, 27), (1, None)], 0),
        ((25, 20, 33, 24), [(0, 25), (1, None), (3, None)], 0),
        ((20, 25, 24, 33), [(0, 20), (1, 25), (2, None)], 1),
        ((20, 25, 28, 31), [(0, 20), (1, 25), (2, 28), (3, 31)], 1),
        ((25, 20, 33, 28), [(0, 25), (1, None), (3, 28), (2, 33)], 0),
        ((25, 20, 28, 28), [(0, 25), (1, None), (3, 28), (2, 28)], 0),
        ((20, 28, 28, 7), [(0, 20), (1, 28), (2, None)], 1),
        ((25, 7, 31, 28, 6, 33), [(0, 25), (1, None), (3, 28), (4, None), (2, 31), (5, 33)], 1),
    ],
)
def test_only_the_side_behind_speaks_and_only_a_winning_count_is_said(counts, declarations, side):
    table = truco(*counting(*counts)).play("0 call envido, 1 accept")

    assert said(table) == declarations
    assert table.scores[side] == 2


def test_equal_counts_go_to_the_seat_nearest_the_mano():
    table = truco(*counting(27, 27), dealer=0).play("1 call envido, 0 accept")

    assert table.scores == [0, 2]


def test_a_folded_seat_neither_declares_nor_counts():
    table = truco(*counting(33, 25, 20, 7)).play("0 fold, 1 call envido, 2 accept")

    assert (said(table), table.scores) == ([(1, 25), (2, None)], [0, 2])


@pytest.mark.parametrize("viewer", [0, None])
def test_son_buenas_and_a_silent_partner_reveal_nothing(viewer):
    moves = "0 call envido, 1 accept, 0 call truco, 1 decline"
    one = truco("7o 1o 4c", "7e 12e 2b", "7c 6c 3e", "4b 5c 6e").play(moves)
    other = truco("7o 1o 4c", "1e 2c 3b", "10c 11e 12b", "5b 1b 6e").play(moves)

    assert one.seen_by(viewer) == other.seen_by(viewer)


@pytest.mark.parametrize(
    ("hand", "shown"), [("7o 6o 4c", "7o 6o"), ("2o 7o 5o", "7o 5o"), ("4c 7o 6b", "7o")]
)
def test_only_the_cards_that_prove_the_count_are_shown_when_the_round_ends(hand, shown):
    table = truco(hand, "10o 11c 12e").play("0 call envido, 1 accept")
    assert table.view().shown == ()

    table.play("0 fold")

    assert [(each.seat, each.cards) for each in table.view().shown] == [(0, cards(shown))]


def test_a_declined_envido_shows_nothing():
    table = truco(*TWO).play("0 call envido, 1 decline, 0 fold")

    assert (said(table), table.view().shown) == ([], ())


def test_the_points_are_told_with_both_counts():
    table = truco(*TWO, dealer=0).play("1 call envido, 0 accept")

    assert table.told()[-1] == "Envido accepted: seat 0's 33 beats seat 1's 27: 2 points"
    assert table.told("es")[-1] == (
        "Envido y «quiero»: el 33 del asiento 0 gana al 27 del asiento 1: 2 puntos"
    )


@pytest.mark.parametrize(
    ("count", "call", "answer", "points"),
    [
        (29, "envido", "accept", 2),
        (30, "envido", "accept", 3),
        (33, "envido", "decline", 1),
        (33, "falta_envido", "accept", 15),
        (33, "falta_envido", "decline", 1),
    ],
)
def test_house_envidos_have_fixed_prices(count, call, answer, points):
    table = truco(*counting(count, 7), rules="house", target=30, scores=[5, 20])

    assert table.play(f"0 call {call}, 1 {answer}").scores == [5 + points, 20]


def test_the_house_falta_is_for_a_side_under_15_and_pays_whichever_side_wins():
    def at(scores):
        return truco(HAND_27, HAND_33, rules="house", target=30, scores=scores)

    assert at([15, 0]).refusal("0 call falta_envido") == "falta_from_fifteen"
    assert at([14, 20]).play("0 call falta_envido, 1 accept").scores == [14, 35]


def test_a_house_envido_may_come_on_any_turn_and_counts_the_cards_dealt():
    table = truco(*TWO, rules="house").play("0 call truco, 1 accept, 0 play 6o, 1 play 12e")

    assert table.play("1 call envido, 0 accept").points == [(0, 3, "real_envido")]


@pytest.mark.parametrize(
    ("before", "move", "code"),
    [
        ("0 play 4c", "1 call real_envido", "not_in_house_bets"),
        ("0 call envido", "1 call envido", "no_raises"),
        ("0 call envido", "1 call falta_envido", "no_raises"),
        ("0 call truco", "1 call envido", "no_raises"),
        ("0 call envido, 1 decline", "0 call falta_envido", "envido_played"),
    ],
)
def test_a_house_envido_is_never_raised_repeated_or_an_answer(before, move, code):
    assert truco(*TWO, rules="house").play(before).refusal(move) == code


@pytest.mark.parametrize(
    ("counts", "call", "speakers", "points"),
    [
        ((25, 20, 30, 7), "envido", [0, 1, 3, 2], 3),
        ((25, 20, 29, 7), "envido", [0, 1, 3], 2),
        ((30, 20, 33, 7), "envido", [0, 1, 3], 3),
        ((25, 20, 30, 7), "falta_envido", [0, 1, 3], 15),
    ],
)
def test_a_silent_partner_speaks_only_to_make_a_house_real_envido(counts, call, speakers, points):
    table = truco(*counting(*counts), rules="house").play(f"0 call {call}, 1 accept")

    assert [seat for seat, _ in said(table)] == speakers
    assert table.scores == [points, 0]
