"""One client's bots, audits and long histories hold up nobody else's game."""

import json
from functools import partial
from threading import Event

import pytest

from api.app import create_app
from service.ops import long_work
from service.players.callers import Caller
from tests.support.client import Client, at_once, ok, refusal
from tests.support.endless_tables import closed_afterwards
from tests.support.in_process import FakeRig, in_process_client
from tests.support.refusals import refused
from tests.support.roles import BRISCA
from tests.support.servers import wait_until

ENDLESS_BOTS = {"game": "escoba", "seats": 4, "bots": range(4), "options": {"target": 1000}}


def test_a_persons_expert_and_finding_do_not_wait_for_tables_of_bots(server):
    with Client(server.url) as client:
        crowd = [client.open(**ENDLESS_BOTS) for _ in range(20)]
        with closed_afterwards(server, *(each.id for each in crowd)):
            table = client.start(bots={1: "expert"})
            assert table.play_out(moves=3)["turn"] >= 5
            ok(table.players[0].post("/disputes", {"round": 1, "reason": "The deal"}))
            wait_until(lambda: ok(table.get("/disputes"))["disputes"][0]["finding"])
            wait_until(lambda: all(each.view()["turn"] > 1 for each in crowd))
            assert {each.view()["status"] for each in crowd} == {"playing"}


def test_a_client_may_have_only_so_many_tables_of_bots_in_play():
    rig = FakeRig(max_bot_tables=2)
    client = in_process_client(rig)
    slow_bots = BRISCA | {"bots": {"0": "basic", "1": "basic"}, "bot_delay": 600}
    create = partial(client.post, "/v1/tables", json=slow_bots)
    for _ in range(3):
        client.open(bots=[0, 1])  # It ends at once, and gives its place back.
    first = ok(create(headers={"Idempotency-Key": "the first of the two"}))
    ok(create())
    assert refusal(create()) == (429, "too_many_bot_tables")
    assert ok(create(headers={"Idempotency-Key": "the first of the two"})) == first
    client.start(bots=[1])
    assert len(rig.service.log.table_ids()) == 6


@pytest.fixture
def long_table(rig, monkeypatch):
    monkeypatch.setattr(long_work, "MOST_SHORT_EVENTS", 5)
    table_id, players = rig.start(options={"target": 1, "bonuses": False})
    rig.play(players)
    return table_id


@pytest.mark.parametrize("path", ["audit", "record", "rounds?names=true", "moves?round=1"])
def test_long_work_is_done_once_for_all_and_gives_what_short_work_would(
    rig, long_table, monkeypatch, path
):
    app, children, in_child = create_app(rig.service), [], rig.service.long_work._in_child
    monkeypatch.setattr(
        rig.service.long_work, "_in_child", lambda *a: children.append(1) or in_child(*a)
    )

    def get():
        return app.test_client().get(f"/v1/tables/{long_table}/{path}")

    answers = [*at_once([get] * 10), get()]
    assert len(children) == 1
    monkeypatch.setattr(long_work, "MOST_SHORT_EVENTS", 10**6)
    assert {(each.status_code, each.data) for each in answers} == {(200, get().data)}


def test_past_the_bound_long_work_is_refused_at_once(rig, long_table, monkeypatch):
    done, outcomes = Event(), []

    def stuck_child(*_, **__):
        done.wait(30)
        raise OSError("no child")

    def ask(number):
        try:
            rig.service.long_work.on_table("", 10, number, json.dumps)
        except Exception as error:
            outcomes.append(str(error))
        if len(outcomes) == 6:
            done.set()

    monkeypatch.setattr(long_work.subprocess, "run", stuck_child)
    at_once([partial(ask, number) for number in range(10)])
    assert outcomes == ["server_busy"] * 6 + ["no child"] * long_work.MOST_LONG


def test_long_work_is_charged_by_its_size(rig, long_table, monkeypatch):
    monkeypatch.setattr("service.ops.limits.EVENTS_A_REQUEST", 1)
    monkeypatch.setattr(long_work.LongWork, "_in_child", lambda *_: b"{}")
    service = rig.another_process(audits_per_minute=40)
    service.records.audit_table(Caller(), long_table)
    service.records.audit_table(Caller(), long_table)  # The same answer costs no more.
    with refused("rate_limited"):
        service.records.record_of(Caller(), long_table)
    service.records.record_of(Caller(address="192.0.2.1"), long_table)
