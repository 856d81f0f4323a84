"""What a table's history adds to each seat's statistics."""

from random import Random

import pytest

from domain.events import CardsDealt
from domain.games import GAMES
from domain.table import agenda
from domain.table.commands import Act, ExtendDeadline, Leave, PauseClock, Resign, ResumeClock
from domain.table.figures import figures_by_seat
from tests.support.tables import MemoryTable


def figures(table, winners=()):
    return [each.figures for each in figures_by_seat(table.commits, winners)]


def time_out(table):
    table.now = agenda.deadline(table.state)
    table.do(Act(table.due, table.choice(table.due)), "clock")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("rules", ["house", "traditional"])
def test_thinking_time_is_what_the_turn_clock_showed(game, rules):
    table, rng = MemoryTable(game, 4, rules).filled(), Random(0)
    expected, counted_until = [0] * 4, [0] * 4
    while not table.state.closing and len(table.commits) < 150:
        table.now += rng.randrange(5000)
        began = agenda.clock_start(table.state)
        move = table.step(rng=rng).events[0]
        if move.advances_turn:
            expected[move.seat] += table.now - max(began, counted_until[move.seat])
            counted_until[move.seat] = table.now
    assert [each.think_ms for each in figures(table)] == expected
    assert any(expected)


def test_the_clock_s_moves_count_and_a_bot_s_do_not():
    table = MemoryTable("brisca", bots=(None, "basic"), turn_ms=10_000).filled()
    while not table.state.seats[0].is_away:
        time_out(table) if table.due == 0 else table.step()
    for _ in range(4):
        table.now += 1000
        table.step()
    assert [(each.think_ms, each.clock_moves) for each in figures(table)] == [(30_000, 3), (0, 0)]


@pytest.mark.parametrize("interruption", ["outage", "pause", "ruling"])
def test_nobody_thinks_while_the_clock_is_stopped(interruption):
    table = MemoryTable("brisca", turn_ms=10_000).filled()
    seat = table.due
    if interruption == "outage":
        table.now += 60_000
        table.do(ExtendDeadline(), "table")
    else:
        table.do(PauseClock(seat, 1, table.now + 60_000), "table")
        table.now += 60_000 if interruption == "pause" else 20_000
    if interruption == "ruling":
        table.do(ResumeClock(1), "table")
    table.now += 700
    table.step()
    assert figures(table)[seat].think_ms == 700


@pytest.mark.parametrize("game", GAMES)
def test_luck_does_not_depend_on_the_play(game):
    resigned, played = MemoryTable(game).filled(), MemoryTable(game).filled()
    resigned.do(Resign(0))
    while not played.state.match.over and played.state.match.round_number == 1:
        played.step("random")
    if played.state.match.round_number > 1:
        played.commits.pop()
    luck = [[(each.deals, each.luck) for each in figures(table)] for table in (resigned, played)]
    assert luck[0] == luck[1]
    assert all(deals == 1 and amount for deals, amount in luck[0])


def test_the_deals_after_a_person_has_left_are_not_theirs():
    table = MemoryTable("truco").filled()
    table.do(Leave(1))
    deals = sum(isinstance(each, CardsDealt) for each in table.played_out().events)
    assert [each.deals for each in figures(table)] == [deals, 1]
    assert deals > 1


def test_partners_share_a_win_and_a_table_with_no_winners_is_no_game():
    table = MemoryTable("truco", 4).filled()
    assert [each[:2] for each in figures(table, [1])] == [(1, 0), (1, 1), (1, 0), (1, 1)]
    assert {(each.games, each.wins, each.deals) for each in figures(table)} == {(0, 0, 1)}
