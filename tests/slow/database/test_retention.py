import pytest

from domain.disputes.remedies import Remedy
from service.audit.admin import NewRuling
from service.players.callers import Caller
from service.settings import DAY
from tests.quick.database.club import DISPUTE
from tests.quick.database.test_archive import KEY, TERMS
from tests.slow.database.test_webhook import SECRET
from tests.support.client import ok, refusal
from tests.support.roles import ADMIN_TOKEN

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


def disputed_rated_game(club):
    ana, table = club.member(), club.client.open(rated=True)
    ana.join(table)
    ok(club.member().join(table).post("/resignation"))
    ok(table.players[0].post("/disputes", DISPUTE))
    assert ana.rating()["wins"] == 1
    return table, ana


def annul(club, table):
    """No worker runs after this, as one does after a request."""
    ruling = NewRuling(outcome="upheld", note="So it was", remedy=Remedy(type="annul"))
    club.service.admin.rule(Caller(ADMIN_TOKEN), table.id, 1, ruling)


@pytest.mark.parametrize(
    ("is_archived", "step"),
    [(False, None), (False, "remove"), (False, "delete"), (True, None), (True, "delete")],
)
def test_an_annulment_reaches_the_ratings_though_its_table_is_deleted_at_once(
    club, monkeypatch, is_archived, step
):
    table, ana = disputed_rated_game(club)
    club.later(601 if is_archived else 1)
    if step:
        service = club.service
        part = service.archiving if step == "remove" else service.database.required().archive

        def after_a_ruling(*arguments):
            monkeypatch.undo()
            annul(club, table)
            return getattr(part, step)(*arguments)

        monkeypatch.setattr(part, step, after_a_ruling)
    else:
        annul(club, table)
    club.service.admin.delete_table(Caller(ADMIN_TOKEN), table.id)
    club.work()
    assert (refusal(table.get()), ana.rating()) == (GONE, None)


def test_an_old_table_waits_for_the_webhook_to_take_a_ruling_that_was_only_in_redis(open_club):
    hook = {"webhook_url": "http://127.0.0.1:1", "webhook_secret": SECRET}
    club = open_club(keep_days=1, archive_after_seconds=9 * DAY)
    table, ana = disputed_rated_game(club)
    club.sql("UPDATE tables SET disputed_at = NULL")
    club.sql("UPDATE results SET deliver_at = NULL")
    club.wait(2 * DAY)
    annul(club, table)
    posting = club.another_process(**hook)
    posting.archiver.delete_expired()
    assert club.sql("SELECT revision FROM results WHERE deliver_at IS NOT NULL") == [(1,)]
    posting.close()
    club.work()
    assert (refusal(table.get()), ana.rating()) == (GONE, None)
