import pytest

from domain.table.agenda import bot_delay_ms, bot_on_turn, bot_ready_at, bots_with_any_time_actions
from domain.table.commands import Abandon, Leave, RegisterKey
from tests.support.tables import MemoryTable

BOT = "basic"


def truco_called(*bots):
    table = MemoryTable("truco", 4, bots=bots)
    return table.dealt("1o 2o 3c", "4o 5o 6c", "1c 2c 3e", "4c 5c 6e").play("0 call truco")


def test_a_bot_is_on_turn_only_when_the_game_waits_for_it():
    table = MemoryTable("truco", bots=(None, BOT)).dealt("4o 5o 6o", "1c 5c 6c")
    assert bot_on_turn(table.state) is None
    assert bot_on_turn(table.play("0 play 4o").state) == 1


def test_a_bot_leaves_a_call_to_its_partner_who_is_a_person():
    table = truco_called(None, BOT, None, None)
    assert table.state.to_act == (1, 3)
    assert bot_on_turn(table.state) is None


def test_a_side_of_bots_answers_a_call():
    assert bot_on_turn(truco_called(None, BOT, None, BOT).state) == 1


def test_a_bot_answers_once_its_partner_has_left():
    table = truco_called(None, BOT, None, None)
    table.do(Leave(3))
    assert bot_on_turn(table.state) == 1


def test_a_bot_answers_when_its_partner_has_folded():
    table = MemoryTable("truco", 4, bots=(None, None, BOT, None))
    table.dealt("1o 2o 3c", "4o 5o 6c", "1c 2c 3e", "4c 5c 6e").play("0 fold", "1 call truco")
    assert bot_on_turn(table.state) == 2


def test_a_bot_votes_without_waiting_for_people():
    table = MemoryTable("escoba", options={"rounds": "open"}, bots=(None, BOT)).filled()
    while len(table.state.to_act) == 1:
        table.step()
    assert bot_on_turn(table.state) == 1


@pytest.mark.parametrize(
    ("game", "bots", "asked", "delay"),
    [
        ("brisca", (None, BOT), None, 0),
        ("dedo_cagado", (None, BOT), None, 2000),
        ("dedo_cagado", (BOT, BOT), None, 0),
        ("dedo_cagado", (None, BOT), 0, 0),
        ("truco", (BOT, BOT), 750, 750),
    ],
)
def test_bots_wait_only_for_people_in_dedo_cagado_unless_the_table_says(game, bots, asked, delay):
    options = {"discard": "automatic"} if game == "dedo_cagado" else {}
    table = MemoryTable(game, options=options, bots=bots, bot_delay_ms=asked).filled()
    assert bot_delay_ms(table.state) == delay
    assert bot_ready_at(table.state) == table.now + delay


def test_a_person_cannot_stall_a_bot_by_shuffling():
    table = MemoryTable("dedo_cagado", bots=(BOT, None)).dealt("5o 6o", "5c 6c 1b")
    ready = bot_ready_at(table.state)
    table.now += 1500
    assert bot_ready_at(table.play("1 shuffle").state) == ready


def wait_ms(table):
    return bot_ready_at(table.state) - table.now


def alone_with_a_bot(hand, **terms):
    """The bot is to draw first."""
    return MemoryTable("dedo_cagado", bots=(BOT, None), **terms).dealt("5o 6o 7o", hand)


@pytest.mark.parametrize("seats", range(2, 9))
def test_bots_wait_until_a_person_alone_has_laid_down_every_pair_that_was_dealt(seats):
    table = MemoryTable("dedo_cagado", seats, bots=(*[BOT] * (seats - 1), None))
    table.dealt(*["2o", "2c", "3o", "3c", "6o", "6c", "7o"][: seats - 1], "4o 4c 5o 5c 1b")
    person = seats - 1
    for move in ("shuffle", "move 0 1", "discard 4o 4c", "discard 5o 5c"):
        assert (wait_ms(table), table.view(person).awaited) == (20_000, True)
        assert not any(table.view(other).awaited for other in (0, None))
        table.play(f"{person} {move}")
    assert (wait_ms(table), table.view(person).awaited) == (2000, False)


def test_a_kept_pair_holds_up_no_bot_until_the_persons_next_draw():
    table = alone_with_a_bot("1b 4o 4c 5c").play("1 move 0 0")
    assert wait_ms(table) == 2000
    assert wait_ms(table.play("0 draw 0", actor="bot").play("1 draw 0")) == 20_000


def test_only_the_first_bot_waits_for_a_seat_that_does_not_answer():
    table = MemoryTable("dedo_cagado", 3, bots=(BOT, BOT, None)).dealt("5o", "5c 1b", "4o 4c")
    assert wait_ms(table.play("0 draw 1", actor="bot")) == 2000


@pytest.mark.parametrize(
    ("terms", "wait"), [({}, 600_000), ({"turn_ms": 15_000}, 15_000), ({"bot_delay_ms": 0}, 0)]
)
def test_a_seat_that_signs_has_ten_minutes_unless_the_table_is_quicker(terms, wait):
    table = alone_with_a_bot("1b 4o 4c", **terms)
    table.do(RegisterKey(1, "ab" * 32))
    assert wait_ms(table) == wait


def test_among_people_a_pair_changes_neither_the_wait_nor_what_others_see():
    def seen_after_drawing(card):
        table = MemoryTable("dedo_cagado", 3, bots=(None, BOT, None))
        table.dealt("4o 5o", f"{card} 6o", "5c 6c").play("0 draw 0")
        views = [table.view(viewer) for viewer in (2, None)]
        return wait_ms(table), table.view(0).awaited, views

    assert seen_after_drawing("4c") == seen_after_drawing("1b")


def test_only_bots_that_hold_a_pair_have_an_aside_and_only_while_the_table_is_open():
    table = MemoryTable("dedo_cagado", 3, bots=(None, BOT, BOT))
    table.dealt("5o 5c 6o", "6c 1b", "4o 4c")
    assert bots_with_any_time_actions(table.state) == [2]
    table.do(Abandon("idle"), "table")
    assert (bots_with_any_time_actions(table.state), bot_on_turn(table.state)) == ([], None)
