from itertools import product

import pytest

from domain.cards import DECKS
from domain.events import SeatCard
from domain.games import GAMES
from domain.games.truco.tricks import trick_winner
from tests.quick.domain.games.dealt_round import cards, truco, unstarted

HIGH_TO_LOW = {
    "house": "1o 1c 1e 1b > 12o 12c 12e 12b > 11o 11c 11e 11b > 10o 10c 10e 10b > 7o 7c 7e 7b"
    " > 6o 6c 6e 6b > 5o 5c 5e 5b > 4o 4c 4e 4b > 3o 3c 3e 3b 2o 2c 2e 2b",
    "traditional": "1e > 1b > 7e > 7o > 3o 3c 3e 3b > 2o 2c 2e 2b > 1o 1c > 12o 12c 12e 12b"
    " > 11o 11c 11e 11b > 10o 10c 10e 10b > 7c 7b > 6o 6c 6e 6b > 5o 5c 5e 5b > 4o 4c 4e 4b",
}
TWO = ("1e 1b 4c", "4o 5c 6b")
FOUR = ("4o 5o 6c", "4c 5c 6e", "1e 1b 7b", "4b 5b 6o")


@pytest.mark.parametrize("ranking", HIGH_TO_LOW)
def test_every_card_beats_lower_groups_and_ties_with_its_own(ranking):
    groups = HIGH_TO_LOW[ranking].split(">")
    place = {card: index for index, group in enumerate(groups) for card in group.split()}
    for first, second in product(DECKS[40], repeat=2):
        trick = [SeatCard(seat=0, card=first), SeatCard(seat=1, card=second)]
        expected = None if place[first] == place[second] else int(place[second] < place[first])
        assert trick_winner(trick, ranking) == expected, (first, second)


# M is a trick for the mano, D one for the dealer, and P a parda. These are all the ways to end.
@pytest.mark.parametrize("mano", [0, 1])
@pytest.mark.parametrize(
    ("tricks", "winner", "reason"),
    [
        ("MM", "M", "two_tricks"),
        ("DD", "D", "two_tricks"),
        ("MDM", "M", "two_tricks"),
        ("MDD", "D", "two_tricks"),
        ("DMM", "M", "two_tricks"),
        ("DMD", "D", "two_tricks"),
        ("MP", "M", "first_trick_after_parda"),
        ("DP", "D", "first_trick_after_parda"),
        ("PM", "M", "first_trick_after_parda"),
        ("PD", "D", "first_trick_after_parda"),
        ("MDP", "M", "first_trick_after_parda"),
        ("DMP", "D", "first_trick_after_parda"),
        ("PPM", "M", "first_trick_after_parda"),
        ("PPD", "D", "first_trick_after_parda"),
        ("PPP", "M", "three_pardas"),
    ],
)
def test_each_sequence_of_tricks_and_pardas_has_its_winner(tricks, winner, reason, mano):
    numbers = {"M": (12, 4), "D": (5, 11), "P": (6, 6)}
    suits = (("o", "c"), ("e", "b"), ("c", "o"))
    pairs = [numbers[trick] for trick in tricks]
    pairs += [(10, 10)] * (3 - len(pairs))
    if tricks.count("P") == 3:
        pairs[2] = (10, 10)
    manos, dealers = (
        " ".join(f"{pair[who]}{suit[who]}" for pair, suit in zip(pairs, suits, strict=True))
        for who in (0, 1)
    )
    table = truco(*((dealers, manos) if mano else (manos, dealers)), dealer=1 - mano)

    for _ in range(2 * len(tricks)):
        (seat,) = table.to_act
        table.play(f"{seat} play {table.view(seat).hand[0]}")

    assert table.over == "round"
    assert table.points == [(mano if winner == "M" else 1 - mano, 1, reason)]


@pytest.mark.parametrize("direction", ["clockwise", "anticlockwise"])
def test_the_mano_is_dealt_to_first_and_leads(direction):
    match = unstarted("truco", 4, direction=direction)  # Seat 0 deals.

    assert GAMES["truco"].deal(match, DECKS[40]).hands[1] == cards("1o 5o 11o")
    assert truco(*FOUR, dealer=0, direction=direction).to_act == [1]


@pytest.mark.parametrize(("direction", "dealer"), [("clockwise", 2), ("anticlockwise", 0)])
def test_the_deal_passes_to_the_dealers_right(direction, dealer):
    table = truco(*FOUR, direction=direction).play("0 call truco, 1 decline")

    assert table.next_round().match.dealer == dealer


def test_of_partners_equal_cards_the_first_played_takes_the_trick():
    table = truco("4o 5o 6c", "3c 5c 6e", "4e 1b 7b", "3b 5b 6o", dealer=1)

    assert table.play("2 play 4e, 3 play 3b, 0 play 4o, 1 play 3c").to_act == [3]


def test_a_tie_below_the_highest_card_is_no_parda():
    assert truco(*FOUR).play("0 play 4o, 1 play 4c, 2 play 1e, 3 play 4b").to_act == [2]


def test_the_mano_leads_after_a_parda_whoever_made_it():
    table = truco("4o 5o 6c", "4c 5c 6e", "3e 1b 7b", "3b 5b 6o")

    assert table.play("0 play 4o, 1 play 4c, 2 play 3e, 3 play 3b").to_act == [0]


def test_only_the_seat_due_plays_and_only_its_own_cards():
    table = truco(*TWO)

    assert table.refusal("1 play 4o") == table.refusal("1 fold") == "not_your_turn"
    assert table.refusal("0 play 4o") == "card_not_held"


@pytest.mark.parametrize(
    ("rules", "before", "folder", "scores"),
    [
        ("house", [], 0, [0, 1]),
        ("traditional", [], 0, [0, 2]),
        ("traditional", ["0 play 4c"], 1, [1, 0]),
        ("traditional", ["0 call envido, 1 decline"], 0, [1, 1]),
        ("traditional", ["0 call truco, 1 accept"], 0, [0, 2]),
        ("traditional", ["0 call truco, 1 call retruco, 0 accept"], 0, [0, 3]),
    ],
)
def test_a_fold_pays_the_stake_and_one_more_before_any_card_or_call(rules, before, folder, scores):
    table = truco(*TWO, rules=rules).play(*before, f"{folder} fold")

    assert (table.over, table.scores) == ("round", scores)


def test_an_announced_flor_cancels_the_extra_point_for_a_fold():
    assert truco("1e 2e 4e", "4o 5c 6b", flor=True).play("0 fold").scores == [3, 1]


def test_a_side_loses_only_when_its_last_seat_folds():
    table = truco(*FOUR).play("0 fold, 1 fold")
    assert (table.over, table.to_act) == (None, [2])

    assert table.play("2 fold").points == [(1, 1, "all_folded"), (1, 1, "folded_before_play")]


def test_a_partner_wins_the_round_for_a_seat_that_folded():
    table = truco(*FOUR).play("0 fold, 1 play 4c, 2 play 1e, 3 play 4b")

    assert table.play("2 play 1b, 3 play 5b, 1 play 5c").scores == [1, 0]


def test_a_fold_by_the_last_seat_completes_the_trick():
    assert truco(*FOUR).play("0 play 4o, 1 play 4c, 2 play 1e, 3 fold").to_act == [2]


def test_a_leader_who_folds_hands_the_lead_to_the_next_seat():
    table = truco(*FOUR).play("0 play 4o, 1 play 4c, 2 play 1e, 3 play 4b")

    assert table.play("2 fold").to_act == [3]


def test_a_folded_mano_is_skipped_after_a_parda_and_its_side_still_wins_three():
    table = truco("1e 1b 7e", "4c 5c 6e", "4o 5o 6c", "7o 3b 3o")

    assert table.play("0 fold, 1 play 4c, 2 play 4o, 3 fold").to_act == [1]
    table.play("1 play 5c, 2 play 5o, 1 play 6e, 2 play 6c")
    assert table.points == [(0, 1, "three_pardas")]


def test_a_folded_seat_does_not_answer_calls():
    table = truco(*FOUR).play("0 fold, 1 call truco")

    assert table.to_act == [2]
    assert table.refusal("0 accept") == "not_your_turn"


def test_nothing_is_played_once_the_round_is_over():
    assert truco(*TWO).play("0 fold").refusal("1 play 4o") == "round_over"
