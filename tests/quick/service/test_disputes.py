import re
from functools import partial

import pytest
from pydantic import SecretStr

from domain.chance import FairChance
from domain.games import GAMES
from service.audit import admin
from service.audit.admin import DocketQuery, NewRuling
from service.audit.disputes import NewDispute
from service.audit.looks import NewLook
from service.players.callers import Caller
from service.signing import Signer
from service.store.redis import keys
from tests.quick.service.audit.forging import SIGNER, failures
from tests.support.client import SHORT_GAMES, at_once
from tests.support.refusals import refused
from worker.jobs import current_service, findings_job

OPERATOR = Caller("open sesame")
UPHELD = NewRuling(outcome="upheld", note="The 7o was miscounted")


@pytest.fixture
def office(rig):
    """A process that has the admin token."""
    return rig.another_process(admin_token=SecretStr(OPERATOR.token))


def dispute(player, round=1, reason="I held the 7o", key=None, service=None):
    request, caller = NewDispute(round=round, reason=reason), Caller(player.token, key)
    return (service or player.rig.service).disputes.open(caller, player.table_id, request)


def listed(rig, table_id, token=None, language="en"):
    return rig.service.disputes.list(Caller(token, language=language), table_id)


def docket(office, cursor=""):
    return office.admin.open_disputes(OPERATOR, DocketQuery(cursor=cursor))


def cards_in(answer):
    return set(re.findall(r'\b\d{1,2}[oceb](?=[" ])', answer.model_dump_json()))


@pytest.mark.parametrize("game", GAMES)
def test_worker_attaches_a_finding_during_and_after_the_game(rig, game):
    table_id, players = rig.start(game, options=SHORT_GAMES[game])
    rig.play(players, moves=1)
    assert dispute(players[0]).finding is None
    rig.work()
    rig.service.seats.resign(players[0].caller, table_id)
    dispute(players[1])
    rig.work()
    during, after = (each.finding for each in listed(rig, table_id).disputes)
    assert [check.ok for check in during.checks] == [True, True, True, None, True, None]
    assert [check.ok for check in after.checks] == [True, True, True, True, True, None]
    assert during.audited_to < after.audited_to == rig.view(table_id).seq
    assert [move.seq for move in during.moves] == [during.audited_to]


def test_finding_holds_the_moves_and_points_of_its_round_alone(rig):
    table_id, players = rig.start("truco")
    played = {}
    while (number := rig.view(table_id).round) < 4:
        played.setdefault(number, []).append(rig.to_move(players).act())
    dispute(players[0], round=2)
    rig.work()
    finding = listed(rig, table_id).disputes[0].finding
    assert [(move.round, move.seq) for move in finding.moves] == [(2, v.seq) for v in played[2]]
    gained = sum(played[2][-1].scores) - sum(played[1][-1].scores)
    assert sum(point.points for point in finding.points) == gained > 0
    in_spanish = listed(rig, table_id, language="es").disputes[0].finding
    assert in_spanish.checks[0].detail.startswith("El secreto")


@pytest.mark.parametrize("game", GAMES)
def test_failed_check_and_reason_show_no_card_until_the_end(rig, office, monkeypatch, game):
    with monkeypatch.context() as rigged:
        rigged.setattr(FairChance, "shuffled", lambda _, cards, purpose: cards)
        table_id, (first, second) = rig.start(game)
    dispute(first)
    rig.work()
    assert cards_in(docket(office)) == {"7o"} | cards_in(rig.view(table_id))
    office.admin.rule(OPERATOR, table_id, 1, UPHELD)

    assert cards_in(listed(rig, table_id, first.token)) == {"7o"}
    for token in (second.token, None):
        assert cards_in(listed(rig, table_id, token)) == set()
    report = rig.service.records.audit_table(Caller(), table_id)
    assert (report.valid, report.live, cards_in(report)) == (False, True, set())
    assert listed(rig, table_id).disputes[0].finding.checks[1].code == "withheld"

    rig.service.seats.resign(first.caller, table_id)
    (told,) = listed(rig, table_id).disputes
    assert (told.reason, told.ruling.note) == ("I held the 7o", UPHELD.note)
    assert (told.finding.valid, told.finding.checks[1].code) == (False, "chance_differs")
    assert len(cards_in(told.finding)) > 30


def test_finding_does_not_show_a_drawn_card_or_a_shuffled_hand(rig):
    table_id, players = rig.start("dedo_cagado")
    drawer = rig.to_move(players)
    drawer.act({"type": "shuffle"})
    drawer.act({"type": "draw", "position": 0})
    dispute(drawer)
    rig.work()
    seen = listed(rig, table_id)
    assert [move.action.type for move in seen.disputes[0].finding.moves] == ["shuffle", "draw"]
    assert cards_in(seen) == set()
    assert not re.search("oros|copas|espadas|bastos", seen.model_dump_json())
    assert rig.service.tables.load(table_id).secret.hex() not in seen.model_dump_json()


def test_only_a_seat_may_dispute_and_only_a_round_that_was_dealt(rig):
    table_id, (player, _) = rig.start()
    request = NewDispute(round=1, reason="why")
    for caller, code in ((Caller(), "token_required"), (Caller("nobody's"), "wrong_token")):
        with refused(code):
            rig.service.disputes.open(caller, table_id, request)
    with refused("no_such_round"):
        dispute(player, round=2)
    assert listed(rig, table_id).disputes == []


def test_repeat_with_its_key_opens_nothing_new(rig):
    table_id, (first, second) = rig.start()
    opened = dispute(first, key="k")
    assert dispute(second, key="k").id == 2
    rig.work()
    rig.wait(5)
    assert dispute(first, key="k", service=rig.another_process()) == opened
    with refused("key_reused"):
        dispute(first, reason="another", key="k")
    assert len(listed(rig, table_id).disputes) == 2


def test_racing_disputes_are_numbered_in_turn_and_get_one_finding_each(rig):
    table_id, players = rig.start()
    calls = [partial(dispute, player, key=f"k{n % 3}") for player in players for n in range(6)]
    assert sorted(each.id for each in at_once(calls)) == sorted([1, 2, 3, 4, 5, 6] * 2)
    at_once([partial(rig.service.findings.attach, table_id)] * 3)
    notes = rig.service.notes.load(table_id)
    assert (sorted(notes.findings), notes.count) == ([1, 2, 3, 4, 5, 6], 12)


def test_one_seat_cannot_use_up_anothers_disputes(rig):
    _, (first, second) = rig.start()
    strict = rig.another_process(max_disputes=1)
    opened = dispute(first, key="k", service=strict)
    with refused("too_many_disputes"):
        dispute(first, service=strict)
    assert dispute(first, key="k", service=strict) == opened
    assert dispute(second, service=strict).id == 2


@pytest.mark.parametrize("lost", ["the queue", "all that is derived"])
def test_finding_arrives_after_its_job_is_lost(rig, office, lost):
    table_id, (player, _) = rig.start()
    rig.service.seats.resign(player.caller, table_id)
    dispute(player)
    rig.follow()
    rig.redis.delete(*rig.redis.keys("rq:*"))
    if lost == "all that is derived":
        rig.redis.delete(*rig.redis.keys(keys.DERIVED + "*"))
        assert list(rig.service.rebuilder.rebuild()) == [table_id]
    rig.wait(4)
    rig.work()
    assert [each.finding.valid for each in docket(office).disputes] == [True]


def test_disputes_rulings_and_looks_leave_the_game_as_it_was(rig, office):
    table_id, (player, _) = rig.start()
    for is_over in (False, True):
        if is_over:
            rig.service.seats.resign(player.caller, table_id)
        before = (
            rig.redis.xrange(keys.events(table_id)),
            office.records.stored_record(table_id).record,
        )
        opened = dispute(player)
        rig.work()
        office.looks.look(OPERATOR, table_id, NewLook())
        office.admin.rule(OPERATOR, table_id, opened.id, UPHELD)
        rig.work()
        after = (
            rig.redis.xrange(keys.events(table_id)),
            office.records.stored_record(table_id).record,
        )
        assert after == before


@pytest.mark.parametrize(
    ("setting", "token", "code"),
    [
        (None, "anything", "no_operator"),
        ("", None, "no_operator"),
        (" \n", None, "no_operator"),
        ("right", None, "not_the_operator"),
        ("right", "wrong", "not_the_operator"),
    ],
)
def test_operators_routes_need_the_admin_token(rig, setting, token, code):
    table_id, (player, _) = rig.start()
    dispute(player)
    service = rig.another_process(admin_token=setting)
    for attempt, *arguments in (
        (service.admin.open_disputes, DocketQuery()),
        (service.looks.look, table_id, NewLook()),
        (service.admin.rule, table_id, 1, UPHELD),
        (service.admin.tables_set_aside,),
    ):
        with refused(code):
            attempt(Caller(token), *arguments)
    assert service.notes.load(table_id).count == 1


def test_admin_token_may_end_with_a_newline(rig):
    assert docket(rig.another_process(admin_token=OPERATOR.token + "\n")).disputes == []


def test_every_look_is_recorded_and_a_repeat_shows_nothing_newer(rig, office):
    table_id, players = rig.start()
    keyed = Caller(OPERATOR.token, "k")
    seen = office.looks.look(keyed, table_id, NewLook())
    assert seen.state.hands == tuple(player.view().state.hand for player in players)
    (moved,) = rig.play(players, moves=1)
    assert office.looks.look(keyed, table_id, NewLook()) == seen
    office.looks.look(OPERATOR, table_id, NewLook())
    assert [each.seq for each in listed(rig, table_id).looks] == [seen.seq, moved.seq]


def test_dispute_is_ruled_on_once(rig, office):
    table_id, (player, _) = rig.start()
    dispute(player)
    rig.work()
    keyed, rejected = Caller(OPERATOR.token, "k"), NewRuling(outcome="rejected", note="No")
    ruled = office.admin.rule(keyed, table_id, 1, UPHELD)
    assert (ruled.status, docket(office).disputes) == ("upheld", [])
    assert office.admin.rule(keyed, table_id, 1, UPHELD) == ruled
    for caller, number, code in (
        (keyed, 1, "key_reused"),
        (OPERATOR, 1, "already_ruled"),
        (OPERATOR, 0, "no_such_dispute"),
        (OPERATOR, 2, "no_such_dispute"),
    ):
        with refused(code):
            office.admin.rule(caller, table_id, number, rejected)


def test_open_disputes_come_a_page_at_a_time(rig, office, monkeypatch):
    monkeypatch.setattr(admin, "TABLES_A_PAGE", 2)
    tables = sorted(dispute(rig.start()[1][0]).table for _ in range(4))
    rig.follow()
    first = docket(office)
    last = docket(office, first.next)
    assert ([each.table for each in first.disputes + last.disputes], last.next) == (tables, None)


@pytest.mark.parametrize("is_missing", [False, True])
def test_unreadable_table_holds_up_no_other_dispute(rig, office, is_missing):
    broken, sound = (dispute(rig.start()[1][0]).table for _ in range(2))
    rig.follow()
    if is_missing:
        rig.redis.delete(keys.events(broken))
    else:
        rig.redis.xdel(keys.events(broken), "2-0")
        current_service.set(rig.another_process())
        findings_job(broken)
        assert broken in office.admin.tables_set_aside(OPERATOR).tables
    assert [each.table for each in docket(office).disputes] == [sound]
    assert [*office.admin.tables_set_aside(OPERATOR).tables] == [broken]


def test_ended_table_that_has_lost_its_seal_does_not_pass_as_a_live_one(rig):
    table_id, (player, _) = rig.start()
    rig.service.seats.resign(player.caller, table_id)
    entries = rig.redis.xrange(keys.events(table_id))
    entries[-1][1][b"private"] = b"{}"
    rig.redis.delete(keys.events(table_id))
    for entry_id, fields in entries:
        rig.redis.xadd(keys.events(table_id), fields, entry_id)
    report = rig.service.records.audit_table(Caller(), table_id)
    assert (report.valid, report.live, report.checks[3].code) == (False, False, "malformed_seal")


def test_receipts_from_before_and_after_a_change_of_key_both_hold(rig):
    table_id, players = rig.start(options={"target": 1})
    rig.play(players, moves=3)
    new_key = Signer("07" * 32).public
    rig.service = rig.another_process(signing_key=SecretStr("07" * 32))
    rig.play(players)
    record, receipts = rig.service.records.record_of(Caller(), table_id), players[0].receipts
    assert record["keys"] == [SIGNER.public.public_key, new_key.public_key]
    assert {receipt.key_id for receipt in receipts} == {SIGNER.public.id, new_key.id}
    assert failures(record, receipts, [new_key]) == {}
    assert [*failures(record, receipts, [SIGNER.public])] == ["seal"]
