import pytest

from domain.table.agenda import deadline
from domain.table.commands import Act, ExtendDeadline, Resume
from domain.table.events import SeatHeld, SeatResumed
from domain.times import stamp
from tests.support.tables import MemoryTable

TURN = 10_000


def brisca():
    return MemoryTable("brisca", bots=(None, "basic"), turn_ms=TURN).filled()


def dedo():
    table = MemoryTable("dedo_cagado", turn_ms=TURN)
    return table.dealt("5o 5c 6o 6c 7o 2o 2c 3o", "7c 3c 1b 4o 4c")


def reach_seat_zero(table):
    while table.due != 0:
        table.step()
    return table


def time_out(table, times=1):
    """The clock takes seat 0's next turns. Returns its last commit."""
    for _ in range(times):
        table.now = deadline(reach_seat_zero(table).state)
        commit = table.do(Act(0, table.choice(0)), "clock")
    return commit


def held():
    table = brisca()
    time_out(table, 3)
    return reach_seat_zero(table)


def test_a_table_without_a_clock_has_no_deadline():
    assert MemoryTable("brisca").filled().view(0).deadline is None


def test_a_bot_has_no_deadline():
    assert deadline(MemoryTable("brisca", bots=("basic",) * 2, turn_ms=TURN).state) is None


def test_the_deadline_runs_from_the_start_of_each_turn():
    table = dedo()
    table.now += 4000
    table.play("0 draw 0")
    assert table.view(None).deadline == stamp(table.now + TURN)


@pytest.mark.parametrize("aside", ["0 discard 5o 5c", "0 shuffle", "0 move 0 1", "1 discard 4o 4c"])
def test_an_aside_buys_no_time(aside):
    table = dedo()
    due = deadline(table.state)
    table.now += 4000
    assert deadline(table.play(aside).state) == due


def test_one_seats_vote_buys_the_others_no_time():
    table = MemoryTable("escoba", 3, options={"rounds": "open"}, turn_ms=TURN).filled()
    while len(table.state.to_act) == 1:
        table.step()
    due = deadline(table.state)
    table.now += 4000
    assert deadline(table.play("1 continue").state) == due


def test_the_clock_moves_at_the_deadline_and_not_before():
    table = dedo()
    table.now += TURN - 1
    assert table.refusal(table.act("0 draw 0"), "clock") == "wrong_actor"
    table.now += 1
    assert table.do(table.act("0 draw 0"), "clock").actor == "clock"


def test_a_late_player_may_still_move_if_the_clock_has_not():
    table = dedo()
    table.now += 2 * TURN
    assert table.play("0 draw 0").state.seats[0].timeouts == 0


def test_only_a_deadline_that_has_passed_is_extended_and_then_by_a_whole_turn():
    table = dedo()
    assert table.refusal(ExtendDeadline(), "table") == "wrong_actor"
    table.now += 5 * TURN
    table.do(ExtendDeadline(), "table")
    assert (deadline(table.state), table.state.turn) == (table.now + TURN, 1)


def test_a_bot_holds_the_seat_after_the_third_timeout_in_a_row():
    table = brisca()
    time_out(table, 2)
    assert table.view(0).away == ()
    assert SeatHeld(seat=0) in time_out(table).events
    assert (table.view(0).away, table.view(0).seats[0].bot) == ((0,), "basic")


def test_a_move_of_the_players_own_starts_the_count_again():
    table = brisca()
    time_out(table, 2)
    reach_seat_zero(table).step()
    time_out(table, 2)
    assert table.view(0).away == ()


def test_the_clocks_discards_and_draw_are_one_timeout():
    table = dedo()
    table.now += TURN
    table.play("0 discard 5o 5c", "0 discard 6o 6c", "0 discard 2o 2c", "0 draw 2", actor="clock")
    assert (table.state.seats[0].timeouts, table.view(0).away) == (1, ())


def test_the_bot_plays_a_held_seat_with_no_deadline():
    table = held()
    assert deadline(table.state) is None
    assert table.step().actor == "bot"
    assert table.view(0).away == (0,)


def test_a_held_seat_returns_to_its_player_on_their_next_move():
    table = held()
    assert SeatResumed(seat=0) in table.do(Act(0, table.choice(0))).events
    assert (table.state.seats[0].bot, table.state.seats[0].timeouts) == (None, 0)


def test_a_player_who_resumes_gets_a_whole_turn_and_three_more_chances():
    table = held()
    table.now += 4000
    assert table.do(Resume(0)).events == [SeatResumed(seat=0)]
    assert deadline(table.state) == table.now + TURN
    time_out(table, 2)
    assert table.view(0).away == ()


def test_a_player_who_returns_with_an_aside_gets_a_whole_turn_too():
    table = dedo()
    for _ in range(3):
        table.now += TURN
        table.play("0 draw 0", actor="clock").play("1 draw 0")
    table.now += TURN
    assert SeatResumed(seat=0) in table.do(table.act("0 shuffle")).events
    assert deadline(table.state) == table.now + TURN


def test_a_player_who_returns_out_of_turn_buys_the_other_no_time():
    table = dedo()
    for _ in range(2):
        table.now += TURN
        table.play("0 draw 0", actor="clock").play("1 draw 0")
    table.now += TURN
    due = deadline(table.play("0 draw 0", actor="clock").state)
    table.now += 4000
    table.do(Resume(0))
    assert deadline(table.state) == due


def test_only_a_held_seat_can_be_resumed():
    assert brisca().refusal(Resume(0)) == "not_away"
