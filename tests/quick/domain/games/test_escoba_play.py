import pytest

from domain.cards import DECKS
from domain.games import GAMES
from tests.quick.domain.games.dealt_round import Dealt, cards, unstarted

# On this table 6b and 2b can capture, and 12b cannot.
HANDS, TABLE = ("6b 12b 2b", "1c 3c 7c"), "4o 6c 7e 11e"


def escoba(*hands, table=TABLE, **setting):
    return Dealt("escoba", hands or HANDS, up=table, **setting)


@pytest.mark.parametrize(
    ("deck", "card", "take"),
    [
        (40, "10b", "7o"),
        (40, "11b", "6o"),
        (40, "12b", "5o"),
        (48, "10b", "5o"),
        (48, "11b", "4o"),
        (48, "12b", "3o"),
        (48, "8b", "7o"),
        (36, "9b", "6o"),
    ],
)
def test_figures_are_8_9_and_10_only_in_the_deck_of_40(deck, card, take):
    table = escoba(f"{card} 1c 2c", "1e 2e 3e", table="1o 2o 1b 2b", deck=deck)
    table.later(table=cards("3o 4o 5o 6o 7o"))

    singles = [
        each for each in table.view().table if not table.refusal(f"0 play {card} take {each}")
    ]

    assert singles == [take]


@pytest.mark.parametrize(
    ("direction", "order"), [("clockwise", [3, 2, 1, 0]), ("anticlockwise", [1, 2, 3, 0])]
)
def test_the_deal_runs_from_the_dealers_right_and_on_to_the_right(direction, order):
    match = unstarted("escoba", 4, direction=direction)  # Seat 0 deals.

    deal = GAMES["escoba"].deal(match, DECKS[40])

    assert [deal.hands[seat][0] for seat in order] == ["1o", "2o", "3o", "4o"]
    assert deal.face_up == cards("3c 4c 5c 6c")


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("0 play 6b take 11e", None),
        ("0 play 2b take 7e 6c", None),
        ("0 play 6b take 7e", "not_fifteen"),
        ("0 play 6b take 7e 4o", "not_fifteen"),
        ("0 play 6b take 11o", "not_on_table"),
        ("0 play 6b take 7e 2b", "not_on_table"),
        ("0 play 2b take 4o 4o", "taken_twice"),
        ("0 play 6o take 11e", "card_not_held"),
        ("1 play 1c", "not_your_turn"),
        ("0 stop", "no_vote_now"),
    ],
)
def test_a_capture_is_table_cards_that_make_15_with_one_from_the_hand(move, code):
    assert escoba().refusal(move) == code


@pytest.mark.parametrize(
    ("mode", "able", "unable"),
    [
        ("card", "card_must_capture", None),
        ("hand", "hand_must_capture", "hand_must_capture"),
        ("penalty", None, None),
    ],
)
def test_must_capture_binds_the_card_the_hand_or_nobody(mode, able, unable):
    table = escoba(must_capture=mode)

    assert (table.refusal("0 play 6b"), table.refusal("0 play 12b")) == (able, unable)


@pytest.mark.parametrize("mode", ["card", "hand", "penalty"])
def test_a_seat_that_cannot_capture_lays_any_card_for_nothing(mode):
    table = escoba("12b 12c 12o", "1c 3c 7c", must_capture=mode)

    assert table.play("0 play 12b").view(0).missed == 0


@pytest.mark.parametrize("viewer", [1, None])
def test_a_missed_capture_is_hidden_until_the_round_ends(viewer):
    missed = escoba().play("0 play 12b")
    blameless = escoba("12b 12c 12o", "1c 3c 7c").play("0 play 12b")

    assert missed.view(0).missed == 1
    assert missed.seen_by(viewer) == blameless.seen_by(viewer)


@pytest.mark.parametrize(
    ("sweep", "lying", "take", "escobas"),
    [
        ("any", "11e", "11e", 1),
        ("any", "1o 2o 1e 5e", "1o 2o 1e 5e", 1),
        ("any", "11e 4o", "11e", 0),
        ("four_cards", "1o 2o 1e 5e", "1o 2o 1e 5e", 1),
        ("four_cards", "2o 2e 5e", "2o 2e 5e", 0),
        ("four_cards", "1o 1b 2o 2e 3e", "1o 1b 2o 2e 3e", 0),
        ("four_cards", "1o 2o 1e 5e 7o", "1o 2o 1e 5e", 0),
    ],
)
def test_an_escoba_empties_the_table(sweep, lying, take, escobas):
    table = escoba(sweep=sweep).later(table=cards(lying))

    assert table.play(f"0 play 6b take {take}").view().escobas == (escobas, 0)


@pytest.mark.parametrize("sweep", ["any", "four_cards"])
@pytest.mark.parametrize(
    ("opening", "escobas"),
    [
        ("1o 2o 5o 7o", 1),
        ("7o 10o 5e 12e", 2),
        ("12o 12e 6o 4e", 0),
        ("7o 7e 10o 10e", 2),
        ("7o 7e 7b 11e", 0),
        ("7o 10o 1e 2e", 0),
    ],
)
def test_the_dealer_takes_an_opening_15_or_two_groups_of_15(opening, escobas, sweep):
    state = escoba(table=opening, opening_escoba=True, sweep=sweep).view()

    assert state.escobas == (0, escobas)
    assert (state.table, state.last_capturer) == (((), 1) if escobas else (cards(opening), None))


def test_an_opening_15_stays_on_the_table_without_the_option():
    assert escoba(table="1o 2o 5o 7o").view().table == cards("1o 2o 5o 7o")


@pytest.mark.parametrize(
    ("deck", "seats", "direction", "sizes", "turns"),
    [
        (40, 2, "clockwise", (3, 3), "010101"),
        (40, 5, "anticlockwise", (2, 1, 1, 1, 1), "012340"),
        (40, 5, "clockwise", (1, 1, 1, 2, 1), "340123"),
        (36, 2, "clockwise", (1, 1), "01"),
        (36, 5, "anticlockwise", (1, 1, 0, 0, 0), "01"),
        (36, 5, "clockwise", (0, 0, 1, 1, 0), "32"),
        (36, 6, "clockwise", (2, 2, 2, 3, 3, 2), "45012345012343"),
        (48, 3, "anticlockwise", (3, 3, 2), "01201201"),
    ],
)
def test_the_last_deal_goes_as_far_as_the_stock_and_empty_hands_are_skipped(
    deck, seats, direction, sizes, turns
):
    hands = [" ".join(DECKS[deck][3 * seat : 3 * seat + 3]) for seat in range(seats)]
    table = escoba(*hands, table="1b 2b 3b 4b", deck=deck, direction=direction)

    def play_a_card():
        (seat,) = table.to_act
        table.play(f"{seat} play {table.view(seat).hand[0]}")
        return str(seat)

    while table.view().stock_size:
        play_a_card()

    assert table.view().hand_sizes == sizes
    assert "".join(play_a_card() for _ in turns) == turns
    assert table.over == "game"
