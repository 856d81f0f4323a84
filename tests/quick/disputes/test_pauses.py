import pytest

from domain.table.arbitration import LONGEST_PAUSE_MS
from domain.table.commands import Act, PauseClock, Resign, ResumeClock
from domain.times import moment, stamp
from tests.quick.disputes.parties import audit, dispute, failing, rule
from tests.quick.service.audit.forging import RecordedTable, covered_up, failures, first
from tests.support.client import ok, refusal

PAUSE_SECONDS = 1800


def clock_moves(table):
    return sum(move["actor"] == "clock" for move in table.moves())


def test_the_clock_stands_until_the_ruling_and_the_turn_then_has_its_whole_time(strict_club):
    club, table = strict_club, strict_club.client.start(turn_seconds=10)
    club.wait(9)
    assert ok(dispute(table.players[0], pause=True))["pause"]
    assert moment(table.view()["paused_until"]) == club.time + PAUSE_SECONDS * 1000
    club.later(600)
    ok(rule(club, table, outcome="rejected"))
    assert table.view()["paused_until"] is None
    club.later(9.999)
    assert clock_moves(table) == 0
    club.later(0.001)
    assert clock_moves(table) == 1
    ok(table.players[0].post("/resignation"))
    kinds = [event["type"] for event in table.events()]
    assert kinds[5:7] == ["clock_paused", "clock_resumed"]
    assert failing(audit(club, ok(table.get("/case")))) == {}


def test_a_pause_ends_by_itself_and_a_later_ruling_gives_no_more_time(club):
    table = club.client.start(turn_seconds=10)
    ok(dispute(table.players[0], pause=True))
    club.later(PAUSE_SECONDS + 9)
    ok(rule(club, table))
    assert clock_moves(table) == 0
    club.later(1)
    assert clock_moves(table) == 1


def test_people_may_play_on_in_a_pause_and_it_outlasts_their_moves(club):
    table = club.client.start(turn_seconds=10)
    ok(dispute(table.players[0], pause=True))
    table.play_out(moves=3)
    club.later(60)
    assert (len(table.moves()), clock_moves(table)) == (3, 0)


def test_each_seat_pauses_once_and_the_clock_waits_for_both_rulings(club):
    table = club.client.start(turn_seconds=10)
    opened = ok(dispute(table.players[0], pause=True, key="k"))
    assert ok(dispute(table.players[0], pause=True, key="k")) == opened
    assert refusal(dispute(table.players[0], key="k")) == (422, "key_reused")
    assert refusal(dispute(table.players[0], pause=True)) == (409, "pause_used")
    ok(dispute(table.players[1], pause=True))
    ok(rule(club, table, 1))
    club.later(60)
    assert clock_moves(table) == 0
    ok(rule(club, table, 2))
    club.later(10)
    assert clock_moves(table) == 1


def test_with_no_clock_to_stop_the_dispute_is_opened_and_the_game_left_alone(club):
    for table in (club.client.start(), club.resigned(turn_seconds=10)):
        before = table.view()
        ok(dispute(table.players[0], pause=True))
        assert table.view() == before


def test_a_worker_carries_out_what_an_api_process_died_before_doing(club, monkeypatch):
    monkeypatch.setattr(club.service.arbitration, "carry_out", lambda stored, docket: stored)
    table = club.client.start(turn_seconds=10)
    ok(dispute(table.players[0], pause=True))
    assert table.view()["paused_until"]
    ok(rule(club, table))
    assert table.view()["paused_until"] is None
    ok(dispute(table.players[0]))
    ok(rule(club, table, 2, {"type": "annul"}))
    assert table.view()["ending"] == "annulled"


def paused(**terms):
    table = RecordedTable("brisca", **{"turn_ms": 1000} | terms).seated()
    table.do(PauseClock(0, 1, table.now + 60_000), "table")
    return table


def test_the_rules_bound_a_pause():
    table = paused(bots=(None, None, "basic"), seats=3)
    soon = table.now + 1000
    for command, actor, code in (
        (PauseClock(0, 2, soon), "table", "pause_used"),
        (PauseClock(1, 1, soon), "table", "pause_used"),
        (PauseClock(1, 2, table.now + LONGEST_PAUSE_MS + 1), "table", "bad_pause"),
        (PauseClock(1, 2, table.now), "table", "bad_pause"),
        (PauseClock(2, 2, soon), "table", "bad_pause"),
        (PauseClock(3, 2, soon), "table", "no_such_seat"),
        (PauseClock(1, 2, soon), "seat", "wrong_actor"),
        (ResumeClock(2), "table", "no_such_pause"),
    ):
        assert table.refusal(command, actor) == code


@pytest.mark.parametrize("until", [1, LONGEST_PAUSE_MS * 2])
def test_the_audit_fails_a_clock_that_plays_in_a_pause_and_a_pause_with_no_bound(until):
    table = paused()
    table.now += 61_000
    table.do(Act(table.due, table.choice(table.due)), "clock")
    table.do(Resign(0))
    record = table.record()
    assert failures(record) == {}
    first(record, "clock_paused")["data"]["until"] = stamp(table.now + until)
    check = failures(covered_up(record))["rules"]
    assert ("wrong_actor" if until == 1 else "bad_pause") in check.detail
