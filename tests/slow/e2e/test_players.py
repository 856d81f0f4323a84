"""Players against a real server: races for a seat, and its log."""

from functools import partial

import pytest

from tests.quick.database.club import Member
from tests.support.client import Client, Viewer, at_once, ok, refusal
from tests.support.roles import ADMIN_TOKEN


@pytest.fixture(scope="module")
def store_settings():
    return {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN, "TAPETE_API_PROCESSES": "2"}


@pytest.fixture(scope="module")
def client(site):
    with Client(site.url) as client:
        yield client


def member(client):
    return Member(client, **ok(client.post("/v1/players", json={"name": "Ana"})))


def test_twenty_clients_race_for_a_kept_seat_and_its_player_gets_it(client):
    racers = [member(client) for _ in range(10)]
    table = client.open(reserved={"1": racers[7].id})
    viewers = [each.at(table) for each in racers] + [table] * 10
    answers = at_once([partial(v.post, "/seats", {"name": "X", "seat": 1}) for v in viewers])
    assert ok(answers.pop(7))["seat"] == 1
    assert {refusal(each) for each in answers} <= {(409, "seat_kept"), (409, "seat_taken")}
    assert [seat["player"] for seat in table.view()["seats"]] == [None, racers[7].id]


def test_one_player_joining_from_two_devices_at_once_gets_one_seat(client):
    phone = member(client)
    devices = [phone, phone.other_device()]
    for _ in range(10):
        table = client.open()
        joins = at_once([partial(each.at(table).post, "/seats", {}) for each in devices])
        assert [Viewer(client, table.id, ok(j)["token"]).view()["seat"] for j in joins] == [0, 0]
        assert table.view()["seq"] == 2


def test_no_ticket_reaches_the_log(site, client):
    table = client.start()
    ticket = ok(table.players[0].post("/tickets"))["ticket"]
    ok(table.players[0].post("/resignation"))
    assert "event: view" in table.get("/stream", ticket=ticket).text
    assert refusal(client.start().get("/stream", ticket=ticket)) == (401, "wrong_ticket")
    assert f"{table.id}" in site.log()
    assert ticket[-48:] not in site.log()
