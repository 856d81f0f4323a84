"""Export and import cover both stores."""

import pytest

from service.store.redis import keys
from tests.quick.database.club import DISPUTE, Club
from tests.support.cli import run
from tests.support.client import ok, refusal


@pytest.fixture
def tapete(redis_url, database_url, tmp_path):
    def tapete(command, url=database_url):
        options = ["--keep-live"] if command == "import" else []
        return run(
            command, *options, tmp_path / "backup", REDIS_URL=redis_url, TAPETE_DATABASE_URL=url
        ).output

    return tapete


def test_tables_from_both_stores_come_into_an_empty_pair(club, tapete, redis_url, tmp_path):
    archived, ended, live = club.archived(), club.resigned(), club.client.start()
    ok(archived.players[0].post("/disputes", DISPUTE))
    paths = [each.path + path for each in (archived, ended, live) for path in ("", "/disputes")]
    paths += ["/v1/tables", "/v1/results"]
    before = [ok(club.client.get(path)) for path in paths]
    assert "exported: 3" in tapete("export")
    club.redis.flushall()
    url = f"sqlite:///{tmp_path}/new.db"
    assert "added: 3" in tapete("import", url)
    assert "Unchanged: 3" in tapete("import", url)
    new = Club(redis_url, database_url=url)
    assert [ok(new.client.get(path)) for path in paths] == before


@pytest.mark.parametrize("fate", ["ended", "archived", "deleted"])
def test_an_import_never_revives_a_table_that_the_database_knows_to_have_ended(club, tapete, fate):
    table = club.client.start()
    tapete("export")
    ok(table.players[0].post("/resignation"))
    if fate == "archived":
        club.later()
    if fate == "deleted":
        club.operator.delete(f"/v1/admin/tables/{table.id}").raise_for_status()
    club.redis.flushall()
    assert "Further on here: 1" in tapete("import")
    assert club.redis.keys(keys.EVERY_STREAM) == []
    assert table.get().json()["status"] == (410 if fate == "deleted" else "finished")


def test_an_import_mends_a_damaged_archive_and_adds_the_notes_that_it_lacks(club, tapete):
    table = club.archived()
    ok(table.players[0].post("/disputes", DISPUTE))
    before = ok(table.get("/record")), ok(table.get("/disputes"))
    tapete("export")
    club.sql("DELETE FROM notes")
    club.sql("UPDATE chunks SET entries = :junk", junk=b"junk")
    assert refusal(table.get()) == (503, "table_unreadable")
    tapete("import")
    assert (ok(table.get("/record")), ok(table.get("/disputes"))) == before


def test_players_results_and_ratings_move_too_and_the_erased_stay_erased(
    club, tapete, redis_url, tmp_path
):
    ana, beto, gone = (club.member(name) for name in ("Ana", "Beto", "Quetzal"))
    for pair in ((ana, beto), (gone, ana), (beto, ana)):
        table = club.client.open(rated=True)
        first, _ = (each.join(table) for each in pair)
        ok(first.post("/resignation"))
    club.later()
    tapete("export")
    gone.send("DELETE").raise_for_status()
    tapete("import")
    assert "Quetzal" not in club.all_that_is_stored()

    def answers(club):
        ana.client = club.client
        paths = ("/v1/results", "/v1/leaderboard?game=brisca", f"/v1/players/{beto.id}")
        return [ok(ana.send("GET", "/tables")), *(ok(club.client.get(path)) for path in paths)]

    before = answers(club)
    tapete("export")
    assert "Quetzal" not in (tmp_path / "backup").read_text()
    club.redis.flushall()
    tapete("import", url := f"sqlite:///{tmp_path}/new.db")
    assert answers(Club(redis_url, database_url=url)) == before
