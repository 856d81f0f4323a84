import pytest

from domain.table.arbitration import LONGEST_PAUSE_MS
from domain.table.commands import Act, PauseClock, Resign, ResumeClock
from domain.times import moment, stamp
from tests.quick.service.audit.forging import RecordedTable, covered_up, failures, first
from tests.support.client import ok, refusal
from tests.support.parties import audit, checks_of, dispute, failing, finding, rule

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


def may_pause(viewer):
    return ok(viewer.get("/disputes"))["may_pause"]


def test_a_pause_is_offered_to_a_seat_that_has_one_at_a_clock_that_runs(strict_club):
    club, table = strict_club, strict_club.client.start(turn_seconds=10)
    ok(dispute(table.players[0], pause=True))
    assert [may_pause(each) for each in (table, *table.players.values())] == [False, False, True]
    for other in (club.client.start(), club.resigned(turn_seconds=10)):
        assert not may_pause(other.players[0])


def test_where_nobody_could_rule_the_complaint_is_kept_and_the_clock_runs_on(club):
    club.service.operator.settings = club.service.settings.model_copy(update={"admin_token": None})
    table = club.client.start(turn_seconds=10)
    assert not may_pause(table.players[0])
    opened = ok(dispute(table.players[0], pause=True, key="k"))
    assert (opened["reason"], opened["pause"]) == ("Look again", False)
    assert ok(dispute(table.players[0], pause=True, key="k")) == opened
    assert table.view()["paused_until"] is None
    club.later(10)
    assert clock_moves(table) == 1
    assert "pauses" not in checks_of(finding(table))


def test_a_finding_tells_who_paused_and_how_long_that_seat_then_stalled(strict_club):
    club, table = strict_club, strict_club.client.start(turn_seconds=10)
    staller = table.on_turn()
    rival, name = table.players[1 - staller.seat], f"guest {staller.seat}"
    club.wait(8)
    ok(dispute(staller, pause=True))
    paused_at = table.view()["seq"]
    own = checks_of(finding(table))["pauses"]
    on_turn = f"{name} stopped the clock in round 1, on their own turn, with 2 s left"
    assert (own["code"], own["events"], own["detail"]) == ("paused_on_turn", [paused_at], on_turn)

    club.later(102)
    ok(dispute(rival))
    so_far = checks_of(finding(table, 2))["pauses"]
    assert so_far["detail"].endswith(f"{name} has taken 100 s more than the clock allows")
    club.later(50)
    staller.move()
    club.later(500)
    ok(dispute(rival))
    found = finding(table, 3)
    check = checks_of(found)["pauses"]
    assert (check["code"], check["events"]) == ("stalled", [paused_at, paused_at + 1])
    assert "has taken 150 s more" in check["detail"]
    assert (found["valid"], check["ok"]) == (True, True)
    ok(rival.post("/resignation"))
    assert failing(audit(club, ok(table.get("/case")))) == {}


def test_a_seat_that_moves_in_time_or_waits_under_a_rivals_pause_has_not_stalled(club):
    table = club.client.start(turn_seconds=10)
    mover = table.on_turn()
    ok(dispute(table.players[1 - mover.seat], pause=True))
    assert checks_of(finding(table))["pauses"]["code"] == "paused_off_turn"
    club.later(100)
    ok(dispute(mover, pause=True))
    club.later(100)
    mover.move()
    ok(dispute(mover))
    check = checks_of(finding(table, 3))["pauses"]
    assert (check["code"], len(check["events"])) == ("paused_on_turn", 2)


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
