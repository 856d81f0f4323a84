"""What earlier releases exported still gives every answer."""

from contextlib import closing, contextmanager
from functools import partial

import pytest

from service.store.entries import EVENTS
from tests.fixtures.make import SETTINGS, Http
from tests.quick.compatibility.conftest import SETS
from tests.quick.compatibility.expecting import assert_holds, expected_of
from tests.support.cli import run
from tests.support.rig import Rig


class Restored:
    """Today's service on old data, at the moment it was saved, with a new signing key."""

    def __init__(self, release, url, database_url):
        self.release, self.url, self.expected = release, url, expected_of(release)
        self.database_url = database_url
        database = {"database_url": database_url, "archive_after_seconds": 0}
        self.rig = Rig(url, signing_key="a7" * 32, **database, **SETTINGS)
        self.rig.time = self.expected["time"]
        self.ask = Http(self.rig)

    def table(self, name):
        table = self.expected["tables"][name]
        return f"/tables/{table['id']}", table

    def assert_answers(self, kind):
        assert self.expected[kind]
        for each in self.expected[kind]:
            path = each["request"]["path"]
            assert_holds(self._as_ruled(each["answer"], path), self.ask(**each["request"]), path)

    def _as_ruled(self, answer, path):
        """The end of a replay has come to show a corrected result, as the table's view did."""
        if "/replay/" not in path or not answer.get("ending"):
            return answer
        table = path.partition("/replay/")[0]
        view = next(e["answer"] for e in self.expected["answers"] if e["request"]["path"] == table)
        return answer | {name: view[name] for name in ("ending", "winners")}

    def archive(self):
        """No other worker runs, since what the release left pending is tested too."""
        service = self.rig.service
        ids = [table["id"] for table in self.expected["tables"].values()]
        ended = [each for each in ids if service.tables.load(each).table.closing]
        in_redis = partial(service.streams.exists, EVENTS)
        for table_id in filter(in_redis, ended):
            service.archiver.archive_table(table_id)
        assert ended
        assert not any(map(in_redis, ended))


@contextmanager
def restored(release, redis_url, database_url, is_dump):
    """A dump is in these stores already. An export is imported into them."""
    if not is_dump:
        stores = {"REDIS_URL": redis_url, "TAPETE_DATABASE_URL": database_url or ""}
        run("import", "--keep-live", release / "export.jsonl.gz", **stores)
    old = Restored(release, redis_url, database_url)
    old.is_dump = is_dump
    with closing(old.rig.service.database):
        if database_url:
            old.archive()
        yield old


@pytest.fixture(params=SETS, ids=lambda release: release.name)
def old(request, redis_url, tmp_path):
    database_url = f"sqlite:///{tmp_path}/tapete.db"
    with restored(request.param, redis_url, database_url, is_dump=False) as old:
        yield old


def test_every_answer_is_as_it_was_also_after_a_rebuild(old):
    old.assert_answers("answers")
    if old.is_dump and (review := old.expected.get("review")):
        assert_holds(review, old.ask(f"{old.table('signed')[0]}/review"))
    rebuilt = set(old.rig.service.rebuilder.rebuild())
    assert rebuilt == {table["id"] for table in old.expected["tables"].values()}
    if deleted := old.expected.get("deleted"):
        with pytest.raises(AssertionError, match="table_deleted"):
            old.ask(f"/tables/{deleted}")
    Restored(old.release, old.url, old.database_url).assert_answers("answers")
