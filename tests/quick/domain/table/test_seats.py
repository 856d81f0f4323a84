import pytest

from domain.events import CardsDealt, RoundStarted
from domain.table.commands import (
    Abandon,
    Hold,
    Join,
    Leave,
    Resign,
    Resume,
    as_sent,
    command_for_event,
)
from domain.table.events import SeatFreed, SeatLeft, SeatTaken
from domain.table.view import naming_translator
from tests.support.tables import MemoryTable


def test_a_newcomer_gets_the_first_free_seat():
    table = MemoryTable("brisca", 3, bots=("basic", None, None))
    commit = table.do(Join(None, "Ana", "salt"))
    assert commit.events == [SeatTaken(seat=1, name="Ana", entropy="salt")]
    assert table.state.status == "waiting"


def test_the_command_that_fills_the_last_seat_deals():
    table = MemoryTable("brisca", bots=(None, "basic"))
    commit = table.do(Join(0, "Ana"))
    assert [type(event) for event in commit.events] == [SeatTaken, RoundStarted, CardsDealt]
    assert table.state.status == "playing"


def test_a_table_of_bots_starts_as_it_opens():
    assert MemoryTable("truco", bots=("basic", "random")).state.status == "playing"


@pytest.mark.parametrize(
    ("seat", "code"),
    [(0, "seat_taken"), (1, "seat_taken"), (3, "no_such_seat"), (-1, "no_such_seat")],
)
def test_only_a_free_seat_can_be_asked_for(seat, code):
    table = MemoryTable("brisca", 3, bots=(None, "basic", None))
    table.do(Join(0, "Ana"))
    assert table.refusal(Join(seat, "Bea")) == code


def test_a_full_table_takes_nobody():
    assert MemoryTable("brisca").filled().refusal(Join(None, "Late")) == "table_full"


def test_nobody_plays_or_resigns_before_the_start():
    table = MemoryTable("brisca")
    table.do(Join(0, "Ana"))
    assert table.refusal(table.act("0 play 7o")) == "not_started"
    assert table.refusal(Resign(0)) == "not_started"


def deal_with(*entropy):
    table = MemoryTable("brisca")
    for seat, each in enumerate(entropy):
        table.do(Join(seat, "Ana", each))
    return table.events[-1]


def test_every_seats_entropy_changes_the_deal():
    deals = [deal_with(*each) for each in [("a", "b"), ("x", "b"), ("a", "x"), ("ab", None)]]
    assert len(set(deals)) == 4
    assert deal_with("a", "b") == deals[0]


def test_entropy_is_shown_to_nobody_not_even_the_seats_next_occupant():
    (taken,) = MemoryTable("brisca").do(Join(0, "Ana", "salt")).events
    assert not any("salt" in repr(taken.seen_by(viewer)) for viewer in (0, 1, None))


def test_leaving_before_the_start_frees_the_seat_for_a_new_occupancy():
    table = MemoryTable("brisca")
    table.do(Join(0, "Ana", "salt"))
    first = table.state.seats[0].occupancy
    assert table.do(Leave(0)).events == [SeatFreed(seat=0)]
    table.do(Join(None, "Bea"))
    seat = table.state.seats[0]
    assert (seat.name, seat.entropy) == ("Bea", "")
    assert seat.occupancy not in (None, first)


def test_leaving_after_the_start_hands_the_seat_to_a_bot_for_good():
    table = MemoryTable("brisca").filled()
    assert table.do(Leave(0)).events == [SeatLeft(seat=0)]
    assert table.view(None).seats[0].bot == "basic"
    assert table.refusal(Resume(0)) == "wrong_actor"
    assert table.refusal(Join(0, "Bea")) == "seat_taken"


def test_only_the_table_has_a_bot_hold_a_seat_and_only_a_player_s_in_play():
    table = MemoryTable("brisca")
    table.do(Join(0, "Player", player="ana"))
    assert table.refusal(Hold(0), "table") == "wrong_actor"
    table.filled()
    for seat, actor in ((0, "seat"), (1, "table"), (2, "table"), (-2, "table")):
        assert table.refusal(Hold(seat), actor) == "wrong_actor"
    table.do(Hold(0), "table")
    assert table.refusal(Hold(0), "table") == "wrong_actor"
    table.do(Resume(0))
    assert table.view(None).seats[0].bot is None


def test_leaving_does_not_change_the_deals_to_come():
    def second_deal(leaves):
        table = MemoryTable("truco", options={"target": 5})
        table.do(Join(0, "Ana", "salt"))
        table.filled()
        if leaves:
            table.do(Leave(0))
        return [event for event in table.played_out().events if isinstance(event, CardsDealt)][1]

    assert second_deal(leaves=True) == second_deal(leaves=False)


def test_a_kept_seat_goes_only_to_its_old_player():
    table = MemoryTable("brisca", kept=(0, 1))
    assert table.refusal(Join(None, "Stranger")) == "seat_kept"
    assert table.refusal(Join(0, "Bea", entitled_to=1)) == "seat_kept"
    assert table.do(Join(None, "Bea", entitled_to=1)).events[0].seat == 1
    assert table.view(None).kept == (0,)


def test_a_newcomer_passes_over_kept_seats():
    assert MemoryTable("brisca", 3, kept=(0, 1)).do(Join(None, "Ana")).events[0].seat == 2


def test_a_kept_seat_that_its_player_gives_up_is_anybodys():
    table = MemoryTable("brisca", kept=(0, 1))
    table.do(Join(0, "Ana", entitled_to=0))
    table.do(Leave(0))
    assert table.do(Join(None, "Stranger")).events[0].seat == 0


def test_seats_that_share_a_name_are_told_apart_by_number():
    table = MemoryTable("brisca", 3, bots=(None, "basic", "basic"))
    table.do(Join(0, "Ana"))
    assert naming_translator(table.state, "en").names == ("Ana", "Bot 1", "Bot 2")


@pytest.mark.parametrize(
    ("command", "actor"), [(Leave(1), "seat"), (Resign(0), "seat"), (Abandon("idle"), "table")]
)
def test_a_command_is_read_back_from_its_first_event(command, actor):
    table = MemoryTable("brisca").filled()
    assert command_for_event(table.do(command, actor).events[0]) == command


def test_a_receipt_states_the_name_and_entropy_that_were_sent():
    assert as_sent(Join(1, "Ana", "salt")) == {"type": "join", "name": "Ana", "entropy": "salt"}
