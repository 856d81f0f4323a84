import pytest

from tests.support.tables import MemoryTable


def dealt(*hands, **options):
    """Oros are trumps, and seat 0 leads."""
    table = MemoryTable("brisca", len(hands), "traditional", options)
    return table.dealt(*hands, face_up="12o", stock="10b 11b 12b 10e 11e")


@pytest.mark.parametrize(
    ("hand", "card"),
    [
        pytest.param("2o 1c 3e", "3e", id="any plain card is lower than a trump"),
        pytest.param("10c 7e 3c", "7e", id="then by card points"),
        pytest.param("7c 4e 6c", "4e", id="then by rank"),
        pytest.param("4b 4c 4e", "4c", id="then in the standard order"),
    ],
)
def test_basic_leads_its_lowest_card(hand, card):
    assert dealt(hand, "5b 6b 7b").choice(0).short() == f"play {card}"


@pytest.mark.parametrize(
    ("hand", "card"),
    [
        pytest.param("1c 10c 2c", "10c", id="the lowest card that takes it"),
        pytest.param("2o 1c 2e", "1c", id="in suit before trumping"),
        pytest.param("7o 4o 2e", "4o", id="the lowest trump"),
        pytest.param("1e 4c 2e", "2e", id="the lowest of all when nothing takes it"),
    ],
)
def test_basic_takes_a_trick_as_cheaply_as_it_can(hand, card):
    assert dealt("5c 6b 7b", hand).play("0 play 5c").choice(1).short() == f"play {card}"


def test_basic_must_beat_the_best_card_so_far_and_not_the_lead():
    table = dealt("5c 6b 7b", "4o 4b 5b", "1c 5o 2e").play("0 play 5c", "1 play 4o")
    assert table.choice(2).short() == "play 5o"


def test_basic_chooses_only_among_the_cards_that_it_may_play():
    table = dealt("1c 6b 7b", "3c 2e 4e", follow="suit_or_trump").play("0 play 1c")
    assert table.choice(1).short() == "play 3c"


def test_basic_exchanges_as_soon_as_it_may():
    table = dealt("1c 7o 7b", "2c 2e 4e")
    assert table.choice(0).type == "play"
    assert table.play("0 play 1c", "1 play 2c").choice(0).short() == "exchange 7o"
