import pytest

from domain.chance import commitment_to
from domain.events import GameEnded
from domain.table.commands import Abandon, Join, Leave, Resign
from domain.table.events import Resigned, TableClosed
from tests.support.tables import SECRET, MemoryTable


def closed(reason):
    return TableClosed(reason=reason, secret=SECRET.hex())


def test_a_finished_table_reveals_the_secret_in_its_last_event_and_no_other():
    *earlier, last = MemoryTable("escoba").filled().played_out().events
    assert last == closed("finished")
    assert commitment_to(bytes.fromhex(last.secret)) == earlier[0].commitment
    assert not any(last.secret in event.model_dump_json() for event in earlier)


@pytest.mark.parametrize("seat", range(4))
def test_any_seat_resigns_for_its_side_in_or_out_of_turn(seat):
    table = MemoryTable("truco", 4).filled()
    assert table.do(Resign(seat)).events == [
        Resigned(seat=seat),
        GameEnded(winners=(1 - seat % 2,), reason="resignation"),
        closed("finished"),
    ]
    assert table.state.status == "finished"


def test_a_game_of_three_sides_cannot_be_resigned():
    assert MemoryTable("brisca", 3).filled().refusal(Resign(0)) == "resignation_needs_two_sides"


def test_a_table_that_never_filled_is_abandoned_and_reveals_its_secret():
    table = MemoryTable("brisca")
    assert table.do(Abandon("never_started"), "table").events == [closed("never_started")]
    assert table.refusal(Join(None, "Late")) == "table_abandoned"


def test_an_idle_table_is_abandoned_with_no_winner_and_waits_for_nobody():
    table = MemoryTable("brisca", turn_ms=1000).filled()
    due = table.due
    assert table.do(Abandon("idle"), "table").events == [closed("idle")]
    seen = table.view(due)
    assert (seen.status, seen.winners, seen.to_act) == ("abandoned", (), ())
    assert (seen.legal, seen.deadline) == ([], None)


@pytest.mark.parametrize("reason", ["never_started", "finished", "event_limit"])
def test_a_table_in_play_cannot_be_closed_for_a_reason_that_is_untrue(reason):
    assert MemoryTable("brisca").filled().refusal(Abandon(reason), "table") == "wrong_actor"


def test_a_finished_table_takes_no_command():
    table = MemoryTable("brisca").filled()
    table.do(Resign(0))
    for command in (table.act("1 play 7o"), Leave(1), Resign(1), Join(None, "Late")):
        assert table.refusal(command) == "game_over"
    assert table.refusal(Abandon("idle"), "table") == "game_over"


def test_the_command_that_reaches_the_event_limit_abandons_the_table():
    table = MemoryTable("brisca", max_events=20).filled().played_out()
    assert table.events[-1] == closed("event_limit")
    assert table.state.seq - len(table.commits[-1].events) < 20 <= table.state.seq - 1
    assert table.state.status == "abandoned"


def test_joining_and_leaving_for_ever_meets_the_event_limit_too():
    table = MemoryTable("brisca", max_events=5)
    for command in (Join(0, "Ana"), Leave(0)) * 2:
        table.do(command)
    assert table.events[-1] == closed("event_limit")


def test_a_game_that_ends_on_the_event_limit_is_finished():
    length = MemoryTable("escoba").filled().played_out().state.seq
    table = MemoryTable("escoba", max_events=length - 1).filled().played_out()
    assert table.events[-1] == closed("finished")
