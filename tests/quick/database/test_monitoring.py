"""What an operator can see from `/metrics`, `/readyz` and the listing."""

import threading
from unittest.mock import patch

import pytest
from prometheus_client.parser import text_string_to_metric_families

from domain.times import stamp
from service.errors import DatabaseError
from service.store.sql.database import Database
from tests.quick.database.club import DISPUTE
from tests.support.client import ok


def figures(club):
    families = text_string_to_metric_families(club.client.get("/metrics").text)
    return {(each.name, *each.labels.values()): each.value for f in families for each in f.samples}


def test_live_tables_and_open_disputes_are_counted_in_both_stores(club):
    archived, ended = club.archived(), club.resigned()
    playing = club.client.start(listed=False)
    club.client.open()
    for table in (archived, archived, ended, playing, playing):
        ok(table.players[0].post("/disputes", DISPUTE))
    ruling = {"outcome": "rejected", "note": "No"}
    ok(club.operator.post(f"/v1/admin/tables/{playing.id}/disputes/1/ruling", json=ruling))
    found = figures(club)
    assert found["tapete_tables_live", "waiting"] == found["tapete_tables_live", "playing"] == 1
    assert (found[("tapete_disputes_open",)], found[("tapete_database_up",)]) == (4, 1)


def test_requests_are_timed_by_route_and_not_by_path(club):
    for id in ("a", "b", "c"):
        club.client.get(f"/v1/tables/{id}")
        club.client.get(f"/{id}")
    found, route = figures(club), "/v1/tables/<id>"
    assert found["tapete_request_seconds_count", "GET", route] == 3
    assert found["tapete_request_seconds_sum", "GET", route] > 0
    assert len([key for key in found if key[0] == "tapete_request_seconds_count"]) == 1


def test_a_route_with_a_space_in_its_rule_is_timed_too(club):
    club.client.get("/table-a")
    route = "/<any(table, replay):screen>-<id>"
    assert figures(club)["tapete_request_seconds_count", "GET", route] == 1


@pytest.mark.parametrize("is_silent", [False, True])
def test_a_database_that_is_down_shows_and_holds_up_no_probe(club, monkeypatch, is_silent):
    assert ok(club.client.get("/readyz")) == {"status": "ok"}
    monkeypatch.setattr("service.ops.probe.PATIENCE_SECONDS", 0.05)
    released = threading.Event()

    def fail(_):
        if is_silent:
            released.wait()
        raise DatabaseError("down")

    with patch.object(Database, "read", fail):
        assert ok(club.client.get("/readyz")) == {"status": "ok", "database": "down"}
        assert figures(club)[("tapete_database_up",)] == 0
    released.set()


def test_the_operator_s_listing_says_whom_a_table_waits_for_and_since_when(club):
    ended, waiting, opened_at = club.resigned(), club.client.open(), stamp(club.time)
    waiting.join("Ana")
    playing = club.client.start()
    club.wait(60)
    playing.play_out(moves=1)
    waits = {t["id"]: (t.get("to_act"), t.get("waiting_since")) for t in club.operator.listing()}
    assert waits == {
        ended.id: (None, None),
        waiting.id: ([1], opened_at),
        playing.id: (playing.view()["to_act"], stamp(club.time)),
    }
    assert not [each for each in club.client.listing() if "to_act" in each]
