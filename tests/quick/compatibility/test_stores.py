"""What earlier releases stored still opens, and their tables play on."""

import json
from contextlib import closing, contextmanager
from functools import partial

import pytest

from service.store.entries import EVENTS
from tests.fixtures.make import ADMIN_TOKEN, SETTINGS, Http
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


@pytest.fixture
def old(release, redis_url, database_url):
    with restored(release, redis_url, database_url, is_dump=False) as old:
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


def test_a_saved_key_gets_its_first_answer_and_changes_nothing(old):
    old.assert_answers("repeats")
    old.assert_answers("answers")


def test_every_table_passes_its_audit_and_keeps_its_record(old):
    for name in old.expected["tables"]:
        assert old.ask(f"{old.table(name)[0]}/audit", ADMIN_TOKEN)["valid"], name
    for file in old.release.glob("records/*.json"):
        assert old.ask(f"{old.table(file.stem)[0]}/record") == json.loads(file.read_bytes())
    if (file := old.release / "case.json").exists():
        case = old.ask(f"{old.table('signed')[0]}/case")
        for part in ("signatures", "disputes", "looks"):
            assert_holds(json.loads(file.read_bytes())[part], case[part], part)
    (key,) = json.loads((old.release / "keys.json").read_bytes())["keys"]
    assert key["public_key"] in [each["public_key"] for each in old.ask("/keys")["keys"]]


def test_a_live_table_plays_on_against_its_bot_and_old_receipts_match_its_record(old):
    path, table = old.table("live")
    (token,) = table["tokens"]
    saved = (old.release / "live.receipts.jsonl").read_bytes().splitlines()
    receipts = [json.loads(line) for line in saved]
    assert old.ask(path)["to_act"] == [1]
    old.rig.work()
    while legal := old.ask(path, token)["legal"]:
        receipts.append(old.ask(f"{path}/actions", token, legal[0])["receipt"])
        old.rig.work()
    assert old.ask(path)["status"] == "finished"
    report = old.ask("/audits", body={"record": old.ask(f"{path}/record"), "receipts": receipts})
    assert {check["ok"] for check in report["checks"]} == {True}
    assert len({receipt["key_id"] for receipt in receipts}) == 2


def test_a_clock_runs_on_and_a_rematch_still_keeps_its_seat(old):
    path, table = old.table("clock")
    before = old.ask(path)["seq"]
    old.rig.wait(31)
    old.rig.work()
    assert old.rig.events(table["id"])[before][0] == "clock"
    if paused := old.expected["tables"].get("paused"):
        assert "clock" not in [event[0] for event in old.rig.events(paused["id"])]

    path, table = old.table("rematch")
    assert old.ask(f"{path}/seats", table["kept_for"], {"name": "Beto"})["seat"] == 1
    assert old.ask(path)["status"] == "playing"
