from dataclasses import replace

import pytest

from domain.table.commands import Abandon, ExtendDeadline, Join, Leave, Resign, Resume
from tests.support.tables import MemoryTable


def dedo(**terms):
    return MemoryTable("dedo_cagado", 3, **terms).dealt("5o 5c 6o", "6c 7o 7c 1b", "4o 4c")


def test_the_first_deal_begins_turn_one():
    table = MemoryTable("brisca")
    table.do(Join(0, "Ana"))
    assert table.state.turn == 0
    assert table.filled().state.turn == 1


def test_a_seat_that_takes_the_trick_it_ended_has_a_new_turn():
    table = MemoryTable("truco").dealt("4o 5o 6o", "1c 5c 6c").play("0 play 4o")
    assert (table.state.turn, table.state.to_act) == (2, (1,))
    table.play("1 play 1c")
    assert (table.state.turn, table.state.to_act) == (3, (1,))


@pytest.mark.parametrize("aside", ["0 discard 5o 5c", "1 discard 7o 7c", "1 move 0 2", "0 shuffle"])
def test_an_aside_that_leaves_the_wait_as_it_was_is_no_turn(aside):
    assert dedo().play(aside).state.turn == 1


def test_a_discard_that_passes_the_turn_counts():
    table = MemoryTable("dedo_cagado", 3).dealt("5o 5c", "6c 1b", "6o").play("0 discard 5o 5c")
    assert (table.state.turn, table.state.to_act) == (2, (1,))


def test_leaving_is_no_turn():
    table = dedo()
    table.do(Leave(0))
    assert table.state.turn == 1


def test_an_action_for_another_turn_is_refused_though_it_is_legal():
    table = dedo().play("0 draw 0")
    discard = table.act("1 discard 7o 7c")
    assert table.refusal(replace(discard, turn=1)) == "turn_passed"
    assert table.refusal(replace(discard, turn=3)) == "turn_passed"
    assert table.do(replace(discard, turn=2)).events[0].type == "pair_discarded"


@pytest.mark.parametrize(
    ("move", "actor"),
    [
        ("0 draw 0", "bot"),
        ("0 draw 0", "table"),
        ("2 discard 4o 4c", "seat"),
        ("2 discard 4o 4c", "clock"),
        ("1 discard 7o 7c", "clock"),
    ],
)
def test_a_move_is_refused_from_an_actor_without_the_right(move, actor):
    table = dedo(bots=(None, None, "basic"), turn_ms=1000)
    table.now += 1000
    assert table.refusal(table.act(move), actor) == "wrong_actor"


@pytest.mark.parametrize("actor", ["bot", "clock", "table"])
@pytest.mark.parametrize("command", [Join(1, "Bea"), Leave(0), Resume(0), Resign(0)], ids=repr)
def test_only_a_person_joins_leaves_resumes_or_resigns(command, actor):
    table = MemoryTable("brisca")
    table.do(Join(0, "Ana"))
    if (command, actor) == (Leave(0), "table"):  # Until the start, that is the host's doing.
        table.do(Join(1, "Bea"))
        assert table.refusal(command, actor) == "already_started"
    else:
        assert table.refusal(command, actor) == "wrong_actor"


@pytest.mark.parametrize("actor", ["seat", "bot", "clock"])
@pytest.mark.parametrize("command", [Abandon("idle"), ExtendDeadline()], ids=repr)
def test_only_the_table_abandons_itself_or_extends_a_deadline(command, actor):
    table = dedo(turn_ms=1000)
    table.now += 1000
    assert table.refusal(command, actor) == "wrong_actor"


@pytest.mark.parametrize("seat", [-1, 3])
def test_a_seat_that_does_not_exist_does_nothing(seat):
    table = dedo()
    for command in (table.act(f"{seat} shuffle"), Leave(seat), Resume(seat), Resign(seat)):
        assert table.refusal(command) == "no_such_seat"
