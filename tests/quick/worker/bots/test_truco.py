import pytest

from tests.support.tables import MemoryTable
from worker.bots.truco.basic import HIGH_CARDS

WEAK = "4b 5e 6b"
COUNTS = {25: "5o 10o 4c", 26: "6o 10o 4c", 27: "7c 10c 4o", 29: "5o 4o 4c", 30: "6o 4o 4c"}


def reply(mine, *moves, theirs=WEAK, rules="traditional", **options):
    """What seat 1 does next. It leads if no move is given; otherwise seat 0 is the mano."""
    table = MemoryTable("truco", 2, rules, options).dealt(theirs, mine, dealer=1 if moves else 0)
    return table.play(*moves).choice(1).short()


def test_the_high_cards_are_the_best_eight():
    assert HIGH_CARDS["traditional"] == {"1e", "1b", "7e", "7o", "3o", "3c", "3e", "3b"}
    assert HIGH_CARDS["house"] == {"1o", "1c", "1e", "1b", "12o", "12c", "12e", "12b"}


@pytest.mark.parametrize(
    ("count", "action"),
    [(26, "play 4c"), (27, "call envido"), (29, "call envido"), (30, "call real_envido")],
)
def test_basic_opens_envido_with_27_and_real_envido_with_30(count, action):
    assert reply(COUNTS[count]) == action


def test_with_house_bets_30_is_a_plain_envido():
    assert reply(COUNTS[30], rules="house") == "call envido"


@pytest.mark.parametrize(
    ("count", "action"), [(26, "decline"), (27, "call envido"), (30, "call real_envido")]
)
def test_basic_opens_envido_in_answer_to_truco(count, action):
    assert reply(COUNTS[count], "0 call truco") == action


def test_with_house_bets_a_truco_is_answered_whatever_the_count():
    assert reply(COUNTS[30], "0 call truco", rules="house") == "decline"


@pytest.mark.parametrize("call", ["envido", "real_envido", "falta_envido"])
@pytest.mark.parametrize(("count", "action"), [(25, "decline"), (26, "accept"), (30, "accept")])
def test_basic_accepts_any_envido_with_26_and_never_raises_it(call, count, action):
    assert reply(COUNTS[count], f"0 call {call}") == action


@pytest.mark.parametrize("raised", [None, "contraflor", "contraflor_al_resto"])
def test_basic_accepts_any_flor_call(raised):
    table = MemoryTable("truco", 2, "traditional", {"flor": True}).dealt(
        "10o 11o 12o", "10c 11c 12c"
    )
    if raised:
        table.play(f"1 call {raised}")
    assert table.choice(table.due).short() == "accept"


@pytest.mark.parametrize(
    ("rules", "hand", "action"),
    [
        ("traditional", "3o 3c 4e", "call truco"),
        ("traditional", "3o 2c 4e", "play 4e"),
        ("house", "1o 12c 4e", "call truco"),
        ("house", "1o 11c 4e", "play 4e"),
    ],
)
def test_basic_calls_truco_with_two_high_cards(rules, hand, action):
    assert reply(hand, rules=rules) == action


def test_the_envido_comes_before_a_truco_of_its_own():
    assert reply("7o 3o 4e") == "call real_envido"


@pytest.mark.parametrize(("hand", "action"), [("3o 2c 4e", "accept"), ("2o 2c 4e", "decline")])
def test_basic_accepts_truco_with_one_high_card(hand, action):
    assert reply(hand, "0 call truco") == action


def test_basic_accepts_first_and_raises_when_its_turn_comes():
    assert reply("3o 3c 4e", "0 call truco") == "accept"
    assert reply("3o 3c 4e", "0 call truco", "1 accept", "0 play 4b") == "call retruco"


def test_basic_raises_a_retruco_to_vale_cuatro():
    moves = "0 play 4b", "1 call truco", "0 call retruco", "1 accept"
    assert reply("3o 3c 4e", *moves) == "call vale_cuatro"


def test_a_high_card_counts_only_while_it_is_unplayed():
    assert reply("3o 3c 4e", "0 play 4b", "1 play 3o") == "play 3c"
    assert reply("3o 2c 4e", "0 play 4b", "1 play 3o", "1 play 4e", "0 call truco") == "decline"


@pytest.mark.parametrize(
    ("hand", "card"),
    [
        pytest.param("2o 10c 4e", "10c", id="the lowest that wins"),
        pytest.param("6o 12c 4e", "12c", id="a parda is no win"),
        pytest.param("6o 5c 4e", "4e", id="the lowest when none wins"),
        pytest.param("10e 10c 4o", "10c", id="equals in the standard order"),
    ],
)
def test_basic_follows_with_the_lowest_card_that_wins(hand, card):
    assert reply(hand, "0 play 6b") == f"play {card}"


def test_basic_leads_its_lowest_card_in_the_first_trick_and_its_highest_later():
    assert reply("2o 10c 5b") == "play 5b"
    assert reply("2o 10c 5b", "0 play 4b", "1 play 5b") == "play 2o"


@pytest.mark.parametrize("rules", ["house", "traditional"])
def test_basic_never_folds(rules):
    events = MemoryTable("truco", 4, rules).filled().played_out().events
    assert "folded" not in {event.type for event in events}
