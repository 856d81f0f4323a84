"""An import logs a result only together with the history that it comes from."""

import json

import pytest

from service.transfer.importing import Importer
from tests.quick.database.club import Club
from tests.support.cli import run
from tests.support.client import ok
from tests.support.rig import SIGNING_KEY
from tests.support.sqlite import with_schema


@pytest.fixture
def export(redis_url, database_url):
    return lambda: run("export", REDIS_URL=redis_url, TAPETE_DATABASE_URL=database_url).stdout_bytes


@pytest.fixture
def new(redis_url, tmp_path):
    url, database = f"{redis_url}?db=1", with_schema(f"sqlite:///{tmp_path}/new.db")
    env = {"REDIS_URL": url, "TAPETE_DATABASE_URL": database, "TAPETE_SIGNING_KEY": SIGNING_KEY}
    new = Club(url, database_url=database)
    new.service.database.checked()
    new.load = lambda text, *options, **more: run("import", *options, typed=text, **env | more)
    yield new
    new.service.close()


def logged(club):
    return club.sql("SELECT table_id, revision, result FROM results ORDER BY position")


def resign_in(club, table, seat):
    headers = {"Authorization": f"Bearer {table.players[seat].token}"}
    ok(club.client.post(f"{table.path}/resignation", headers=headers))


@pytest.mark.parametrize("moment", ["before", "during"])
def test_a_table_that_went_another_way_here_keeps_its_own_result(
    club, new, export, moment, monkeypatch
):
    table, merge = club.client.start(), Importer.merge
    new.load(export(), "--keep-live")
    resign_in(club, table, 0)
    club.work()

    def overtaken(*arguments):
        monkeypatch.undo()
        resign_in(new, table, 1)
        return merge(*arguments)

    if moment == "before":
        resign_in(new, table, 1)
    else:
        monkeypatch.setattr(Importer, "merge", overtaken)
    assert "different history" in new.load(export(), status=1).stderr
    new.work()
    assert [each["winners"] for each in new.results()] == [[0]]


def test_a_refused_or_cut_off_table_has_no_result(club, new, export):
    for _ in range(3):
        club.archived()
    lines = export().splitlines(keepends=True)
    damaged, whole, _ = (n for n, line in enumerate(lines) if line.startswith(b'{"table"'))
    lines[damaged] = lines[damaged].replace(b'"pepper":"', b'"pepper":"0')
    new.load(b"".join(lines[: whole + 1]), status=2)
    assert [row.table_id for row in logged(new)] == [json.loads(lines[whole])["table"]]


def test_the_log_keeps_its_order_among_new_extended_and_deleted_tables(club, new, export):
    extended = [club.client.start() for _ in range(2)]
    new.load(export(), "--keep-live")
    for table in sorted(extended, key=lambda each: each.id, reverse=True):
        club.archived()
        club.operator.delete(f"/v1/admin/tables/{club.archived().id}").raise_for_status()
        resign_in(club, table, 0)
        club.work()
    new.load(export())
    assert logged(new) == logged(club)
    assert len(logged(new)) == 6


@pytest.mark.parametrize("option", ["--keep-live", "--abandon-live"])
def test_a_killed_import_can_be_repeated_and_an_older_one_revives_nothing(
    club, new, export, option, monkeypatch
):
    table = club.client.start()
    older = export()
    resign_in(club, table, 0)
    club.work()

    def killed(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Importer, "import_checked", killed)
        new.load(export(), status=1)
    assert "has logged a result" in new.load(older, option, status=1).stderr
    assert "added: 1." in new.load(export()).stdout
    assert logged(new) == logged(club)


def test_a_result_that_its_own_table_contradicts_is_corrected(club, new, export):
    club.archived()
    club.sql("""UPDATE results SET result = replace(result, '"winners":[1]', '"winners":[0]')""")
    assert club.results()[0]["winners"] == [0]
    new.load(export())
    assert [each["winners"] for each in new.results()] == [[0], [1]]


def test_a_table_that_is_deleted_during_the_export_keeps_its_result(club, new):
    first, second, lines = club.archived(), club.archived(), []
    steps = club.service.exporter.export([first.id, second.id], lines.append)
    next(steps)
    club.operator.delete(f"/v1/admin/tables/{second.id}").raise_for_status()
    assert list(steps) == []
    new.load(b"".join(lines))
    assert logged(new) == logged(club)
