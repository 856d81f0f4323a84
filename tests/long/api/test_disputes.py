"""Disputes on a real server, with its workers and streams."""

import pytest

from tests.quick.api.test_audit_routes import verdicts
from tests.slow.disputes.test_remedies import ANNUL
from tests.support.client import Client, Viewer, ok, refusal
from tests.support.conformance import conformance_check
from tests.support.parties import dispute
from tests.support.servers import Server, wait_until


def finding_at(table):
    return wait_until(lambda: ok(table.get("/disputes"))["disputes"][-1]["finding"])


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    env = {"TAPETE_ADMIN_TOKEN": "open-sesame-at-once", "TAPETE_HEARTBEAT_SECONDS": 600}
    with Server(tmp_path_factory.mktemp("disputes") / "data", env) as server:
        yield server


@pytest.fixture(scope="module")
def client(own_server):
    with Client(own_server.url) as client:
        client.event_hooks = {"response": [conformance_check(ok(client.get("/openapi.json")))]}
        yield client


def test_dispute_goes_from_a_seat_through_a_worker_to_the_operator(client, own_server):
    table = client.start("truco")
    player, admin = table.players[0], f"/v1/admin/tables/{table.id}"
    assert player.post("/disputes", {"round": 1, "reason": "Stacked"}).status_code == 202
    assert finding_at(table)["valid"]
    for headers in ({}, player.headers()):
        answer = client.post(f"{admin}/looks", headers=headers)
        assert refusal(answer) == (401, "not_the_operator")

    operator = {"headers": {"Authorization": "Bearer open-sesame-at-once"}}
    waiting = ok(client.get("/v1/admin/disputes", **operator))["disputes"]
    assert [each["reason"] for each in waiting if each["table"] == table.id] == ["Stacked"]
    hands = ok(client.post(f"{admin}/looks", **operator))["state"]["hands"]
    assert hands[0] == player.view()["state"]["hand"]
    ruling = {"outcome": "rejected", "note": "The deal holds"}
    ok(client.post(f"{admin}/disputes/1/ruling", json=ruling, **operator))

    ok(player.post("/resignation"))
    ok(table.players[1].post("/disputes", {"round": 1, "reason": "Too easy"}))
    assert verdicts(finding_at(table))["seal"]
    seen = ok(table.get("/disputes"))
    assert [each["status"] for each in seen["disputes"]] == ["rejected", "open"]
    assert len(seen["looks"]) == 1
    assert "looked at all the cards" in own_server.log()
    assert "open-sesame-at-once" not in own_server.log()


def test_a_ruling_wakes_the_streams_of_a_live_table_and_of_an_ended_one(client):
    table = client.start()
    for number, remedy in enumerate((None, ANNUL), start=1):
        ok(dispute(table.players[0]))
        with table.stream(rematch=True) as messages:
            assert next(messages).event == "view"
            path = f"/v1/admin/tables/{table.id}/disputes/{number}/ruling"
            body = {"outcome": "upheld", "note": "Ana held the 7o", "remedy": remedy}
            ok(
                client.post(
                    path, json=body, headers=Viewer(client, "", "open-sesame-at-once").headers()
                )
            )
            news = next(each for each in messages if each.event == "ruling").data
            assert (news["type"], news["dispute"], news["remedy"]) == ("ruling", number, remedy)
            assert "7o" not in str(news)
            assert next(messages).data["ending"] == (remedy and "annulled")
        if not remedy:
            ok(table.players[0].post("/resignation"))
