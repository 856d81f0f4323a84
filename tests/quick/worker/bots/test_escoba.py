from random import Random

from domain.cards import DECKS, STANDARD_ORDER, in_order, without
from domain.games.escoba.fifteen import captures
from domain.table.commands import Leave
from tests.support.grids import grid
from tests.support.tables import MemoryTable
from worker.bots.escoba.basic import weight


def dealt(hand, table, **options):
    """Seat 0 is to play, and the other seat holds a card that takes no part."""
    spare = without(DECKS[options.get("deck", 40)], *hand.split(), *table.split())[-1]
    return MemoryTable("escoba", options=options).dealt(hand, spare, face_up=table)


def heaviest_by_trying_all(hand, table, deck):
    plays = [(card, *take) for card in hand for take in captures(card, table, deck)]
    return min(
        plays,
        key=lambda play: (-sum(map(weight, play)), [STANDARD_ORDER[card] for card in play]),
        default=None,
    )


def test_a_card_weighs_more_as_an_oro_a_7_a_6_and_the_7_of_oros():
    weights = {"12b": 1, "1o": 3, "7c": 4, "6e": 2, "6o": 4, "7o": 16}
    assert {card: weight(card) for card in weights} == weights


def test_basic_prefers_an_escoba_to_a_heavier_capture():
    assert dealt("7o 5b", "3c 5c 2e").choice(0).short() == "play 5b take 3c 5c 2e"


def test_a_sweep_that_is_no_escoba_is_weighed_like_any_capture():
    table = dealt("7o 5b", "3c 5c 2e", sweep="four_cards")
    assert table.choice(0).short() == "play 7o take 3c 5c"


def test_a_sweep_of_four_is_an_escoba_under_four_cards():
    table = dealt("7o 5b", "3c 5c 1e 1b", sweep="four_cards")
    assert table.choice(0).short() == "play 5b take 3c 5c 1e 1b"


def test_the_played_card_counts_towards_the_weight():
    assert dealt("7o 12c", "10b 5o 12e").choice(0).short() == "play 7o take 10b"


def test_equal_captures_go_by_the_standard_order():
    assert dealt("5b 5e", "12b 12c 12e").choice(0).short() == "play 5e take 12c"


def test_with_no_capture_basic_lays_down_its_lightest_card():
    assert dealt("1o 3b 2e", "1c").choice(0).short() == "play 2e"


def test_the_heaviest_capture_is_found_where_legal_does_not_list_it():
    table = dealt("10b", " ".join(without(DECKS[40], "10b", "12b")))
    assert table.choice(0).short() == "play 10b take 7o"
    assert table.choice(0) not in table.view(0).legal
    assert table.step().events[0].take == ("7o",)


@grid("deck", DECKS, lambda deck: deck == 40)
def test_the_heaviest_capture_is_the_one_that_trying_every_capture_finds(deck):
    rng = Random(deck)
    for size in [*range(5, 26)] * 2:
        cards = rng.sample(DECKS[deck], 3 + size)
        hand, crowd = cards[:3], in_order(cards[3:])
        choice = dealt(" ".join(hand), " ".join(crowd), deck=deck, sweep="four_cards").choice(0)
        found = (choice.card, *choice.take) if choice.take else None
        assert found == heaviest_by_trying_all(hand, crowd, deck)


def test_basic_says_continue_until_no_person_is_left_playing():
    table = MemoryTable("escoba", options={"rounds": "open"}, bots=(None, "basic")).filled()
    while len(table.state.to_act) == 1:
        table.step()
    assert [table.choice(seat).short() for seat in (0, 1)] == ["continue", "continue"]
    table.do(Leave(0))
    assert table.choice(1).short() == "stop"
