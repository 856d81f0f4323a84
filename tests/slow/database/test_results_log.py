"""The results log's revisions and cursors, and how it mends itself."""

import json

import pytest

from service.store.sql.store import SqlStore
from tests.quick.database.club import DISPUTE, Club
from tests.support.cli import run
from tests.support.client import ok
from tests.support.sqlite import with_schema


def page(client, after="0", **query):
    found = ok(client.get("/v1/results", params={"after": after, **query}))
    return [each["table"] for each in found["results"]], found["cursor"]


def outcomes(club):
    return [(each["revision"], each["corrects"], each["winners"]) for each in club.results()]


def rule(club, table, number, **remedy):
    ok(table.players[0].post("/disputes", DISPUTE))
    ruling = {"outcome": "upheld", "note": "So it was", "remedy": remedy}
    ok(club.operator.post(f"/v1/admin/tables/{table.id}/disputes/{number}/ruling", json=ruling))


def count_positions_from_one(club):
    """Number the rows as 1.1.0 did."""
    for new, (old,) in enumerate(club.sql("SELECT position FROM results ORDER BY position"), 1):
        club.sql("UPDATE results SET position = :new WHERE position = :old", new=new, old=old)


def test_each_correction_has_the_next_revision(club):
    table = club.resigned()
    rule(club, table, 1, type="award", side=0)
    rule(club, table, 2, type="annul")
    assert outcomes(club) == [(0, False, [1]), (1, True, [0]), (2, True, [])]


def test_a_cursor_is_the_time_of_its_result_whatever_is_hidden_before_it(club, monkeypatch):
    cursors = []
    for second, is_listed in enumerate((True, False, False, True)):
        monkeypatch.setattr("time.time_ns", lambda at=second: (1_700_000_000 + at) * 10**9)
        club.resigned(listed=is_listed)
        cursors.append(page(club.client)[1])
    assert cursors == ["1700000000000000"] * 3 + ["1700000003000000"]


def test_a_stranger_pages_through_counted_rows_without_learning_their_positions(club):
    first, hidden, last = (club.resigned(listed=each) for each in (True, False, True))
    count_positions_from_one(club)
    seen, cursor = page(club.client, limit=1)
    assert (seen, cursor.partition("-")[0]) == ([first.id], first.id)
    assert page(club.operator)[1] == "3"
    assert page(club.client, "1")[0] == [last.id]
    assert page(club.client, f"{hidden.id}-{'0' * 16}")[0] == [first.id, last.id]
    club.operator.delete(f"/v1/admin/tables/{first.id}").raise_for_status()
    new = club.resigned()
    assert page(club.client, cursor)[0] == [last.id, new.id]


@pytest.mark.parametrize("is_counted", [False, True])
def test_after_a_restore_an_old_cursor_gets_just_the_new_results(
    club, redis_url, database_url, tmp_path, is_counted
):
    club.resigned(), club.resigned()
    if is_counted:
        count_positions_from_one(club)
    cursors = [page(club.client)[1], page(club.operator)[1]]
    run("export", tmp_path / "backup", REDIS_URL=redis_url, TAPETE_DATABASE_URL=database_url)
    club.resigned(), club.resigned()
    cursors.append("4" if is_counted else page(club.client)[1])
    club.redis.flushall()
    url = with_schema(f"sqlite:///{tmp_path}/new.db")
    run("import", tmp_path / "backup", REDIS_URL=redis_url, TAPETE_DATABASE_URL=url)
    restored = Club(redis_url, database_url=url)
    new = restored.resigned()
    assert [page(restored.client, each)[0] for each in cursors] == [[new.id]] * 3


@pytest.mark.parametrize("position", [None, 1])
def test_an_imported_result_comes_after_every_cursor(club, tmp_path, position):
    club.resigned(), club.resigned()
    first, second = club.service.database.required().results.rows()
    other = SqlStore(with_schema(f"sqlite:///{tmp_path}/other.db"))
    other.results.add_row(first)
    other.results.add_row(second.model_copy(update={"position": position}))
    # A reader may have got as far as the second before the restore.
    assert other.results.last_position() > second.position
    other.database.close()


@pytest.mark.parametrize("step", ["archive", "rebuild"])
def test_a_result_that_differs_from_its_table_is_corrected_once(club, step):
    table = club.resigned() if step == "archive" else club.archived()
    [(text,)] = club.sql("SELECT result FROM results")
    club.sql("UPDATE results SET result = :a", a=json.dumps(json.loads(text) | {"winners": [0]}))
    for _ in range(2):
        club.later() if step == "archive" else list(club.service.rebuilder.rebuild())
        assert outcomes(club) == [(0, False, [0]), (1, True, [1])]
    rule(club, table, 1, type="annul")
    assert outcomes(club)[2:] == [(2, True, [])]


def test_an_imported_correction_that_the_table_does_not_bear_out_is_corrected(club):
    club.archived()
    log = club.service.database.required().results
    (row,) = log.rows()
    wrong = json.dumps(json.loads(row.result) | {"winners": [0]})
    log.add_row(row.model_copy(update={"revision": 1, "result": wrong}))
    club.work()
    assert outcomes(club) == [(0, False, [1]), (1, True, [0]), (2, True, [1])]
