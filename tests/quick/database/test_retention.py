import pytest

from service.settings import DAY
from tests.quick.database.club import DISPUTE
from tests.quick.database.test_archive import KEY, TERMS
from tests.support.client import ok, refusal

GONE = (410, "table_deleted")


def delete(club, table):
    return club.operator.delete(f"/v1/admin/tables/{table.id}")


def test_the_operator_closes_a_live_table_and_its_history_stays(club):
    table = club.client.start()
    path = f"/v1/admin/tables/{table.id}/closing"
    assert refusal(club.client.post(path)) == (401, "not_the_operator")
    assert ok(club.operator.post(path))["status"] == "abandoned"
    assert ok(club.operator.post(path)) == table.view()
    assert ok(table.get("/audit"))["valid"]
    assert [each["ending"] for each in club.results()] == ["abandoned"]
    finished = f"/v1/admin/tables/{club.resigned().id}/closing"
    assert refusal(club.operator.post(finished)) == (409, "game_over")


@pytest.mark.parametrize("state", ["live", "ended", "archived", "damaged"])
def test_a_deleted_table_answers_410_and_neither_store_holds_its_words(club, state):
    table = club.table(ok(club.client.post("/v1/tables", json=TERMS, headers=KEY))["id"])
    player, _ = table.join("Zacarias"), table.join()
    ok(player.post("/disputes", DISPUTE))
    if state != "live":
        ok(player.post("/resignation"))
    if state in ("archived", "damaged"):
        club.later()
    if state == "damaged":
        club.sql("UPDATE chunks SET entries = :junk", junk=b"junk")
    assert "Zacarias" in club.all_that_is_stored()
    assert refusal(club.client.delete(f"/v1/admin/tables/{table.id}")) == (401, "not_the_operator")
    assert delete(club, table).status_code == 204

    for path in ("", "/events", "/record", "/audit", "/disputes", "/replay/1", "/stream"):
        assert refusal(player.get(path)) == GONE, path
    assert refusal(player.post("/rematch")) == refusal(delete(club, table)) == GONE
    assert refusal(club.client.post("/v1/tables", json=TERMS, headers=KEY)) == GONE
    assert club.operator.listing() == club.results(club.operator) == []
    assert ok(club.operator.get("/v1/admin/disputes"))["disputes"] == []
    stored = club.all_that_is_stored()
    assert [word for word in ("Zacarias", "match 7", "The deal") if word in stored] == []


def test_a_deletion_that_dies_half_way_is_finished_by_the_archiver(club, monkeypatch):
    table = club.resigned()

    def die_once(*_):
        monkeypatch.undo()
        raise ZeroDivisionError

    monkeypatch.setattr(club.service.archiver, "remove_from_redis", die_once)
    assert delete(club, table).status_code == 500
    club.later(2)
    assert refusal(table.get()) == GONE


def test_an_unknown_table_cannot_be_deleted(club):
    assert refusal(delete(club, club.table("0" * 24))) == (404, "no_such_table")


def test_old_tables_are_deleted_unless_a_dispute_is_open(open_club):
    club = open_club(keep_days=2)
    old, disputed = club.resigned(), club.archived()
    ok(disputed.players[0].post("/disputes", DISPUTE))
    club.later(DAY)
    recent = club.resigned()
    club.later(DAY)
    assert refusal(old.get()) == GONE
    assert [each["id"] for each in club.client.listing()] == [recent.id, disputed.id]
    ruling = {"outcome": "rejected", "note": "It was fair"}
    ok(club.operator.post(f"/v1/admin/tables/{disputed.id}/disputes/1/ruling", json=ruling))
    assert refusal(disputed.get()) == GONE
