"""`tapete export` and `tapete import`. The compatibility tests play imported tables on."""

import gzip
import hashlib
import json
import stat
import tracemalloc
from contextlib import suppress

import pytest
import rfc8785

from api.app import create_app
from service.audit import disputes
from service.errors import RefusedError
from service.store.redis import keys
from service.store.redis.streams import Streams
from service.transfer import export_reader
from tests.fixtures.make import FIXTURES
from tests.support.cli import run
from tests.support.rig import SIGNING_KEY, Rig

OLD_EXPORT = FIXTURES / "1.0.0/export.jsonl.gz"


class Side:
    """One of the two servers."""

    def __init__(self, rig, url):
        self.rig, self.url = rig, url

    def run(self, *arguments, **options):
        return run(*arguments, REDIS_URL=self.url, **options)

    def export(self):
        return self.run("export").stdout_bytes

    def load(self, export, **options):
        return self.run("import", "--keep-live", typed=export, **options)

    def kept(self):
        redis = self.rig.redis
        return {name: redis.xrange(name) for name in redis.scan_iter("tapete:{??}:*")}

    def dispute(self, player, reason):
        request = disputes.NewDispute(round=1, reason=reason)
        self.rig.service.disputes.open(player.caller, player.table_id, request)


@pytest.fixture
def old(rig, redis_url):
    return Side(rig, redis_url)


@pytest.fixture
def new(rig, redis_url):
    return Side(Rig(f"{redis_url}?db=1"), f"{redis_url}?db=1")


@pytest.fixture
def players(old):
    """A live table with a dispute, beside an ended one."""
    old.rig.play(old.rig.start("truco", options={"target": 1})[1])
    _, players = old.rig.start(key="a key that names a table")
    old.rig.play(players, moves=3)
    old.dispute(players[0], "¿Quién barajó?")
    return players


def edited(export, table_id, change):
    """With one table's line changed and its digest made anew, as the manual describes."""
    lines = [json.loads(line) for line in export.splitlines()]
    line = next(each for each in lines if each.get("table") == table_id)
    del line["digest"]
    change(line)
    line["digest"] = hashlib.sha256(rfc8785.dumps(line)).hexdigest()
    return "\n".join(map(json.dumps, lines))


def test_an_import_copies_every_byte_and_a_repeat_changes_nothing(old, new, players):
    export = old.export()
    assert "added: 2." in new.load(export).stdout
    assert "Unchanged: 2." in new.load(export).stdout
    assert new.kept() == old.kept()
    assert new.rig.create(key="a key that names a table") == players[0].table_id


def test_a_later_export_extends_and_an_earlier_one_takes_nothing_away(old, new, players):
    earlier = old.export()
    new.load(earlier)
    mover = old.rig.to_move(players)
    action = mover.view().legal[0].model_dump(mode="json")
    answer = mover.act(action, key="once")
    old.dispute(players[1], "Again")
    assert "Extended: 1. Unchanged: 1." in new.load(old.export()).stdout
    assert "Further on here: 1." in new.load(earlier).stdout
    assert mover.act(action, key="once", service=new.rig.service) == answer
    assert new.kept() == old.kept()


def test_a_different_history_is_left_alone_and_holds_up_no_other(old, new, players):
    new.load(old.export())
    mover = old.rig.to_move(players)
    action = mover.view().legal[0].model_dump(mode="json")
    new.rig.time += 1
    mover.act(action, service=new.rig.service)
    mover.act(action)
    old.rig.play(players, moves=2)
    old.dispute(mover, "Of the other history")
    old.rig.create()
    before = new.kept()
    result = new.load(old.export(), status=1)
    assert f"{mover.table_id} has a different history here" in result.stderr
    assert "added: 1." in result.stdout
    assert before.items() <= new.kept().items()


def test_different_notes_are_left_alone_while_the_events_are_extended(old, new, players):
    new.load(old.export())
    new.dispute(players[0], "Here")
    old.dispute(players[0], "There")
    old.dispute(players[1], "There too")
    old.rig.play(players, moves=1)
    table_id = players[0].table_id
    notes = new.rig.service.log.whole(table_id).notes
    assert "differ from note 2" in new.load(old.export(), status=1).stderr
    assert new.rig.service.log.whole(table_id).notes == notes
    assert new.rig.view(table_id) == old.rig.view(table_id)


@pytest.mark.parametrize("overtaken_by", ["move", "note"])
def test_a_table_that_changed_since_it_was_read_gets_nothing(old, new, players, overtaken_by):
    new.load(old.export())
    mover = old.rig.to_move(players)
    here = new.rig.service.log.whole(mover.table_id)
    if overtaken_by == "move":
        mover.act(service=new.rig.service)
    else:
        new.dispute(mover, "First")
    before = new.kept()
    old.rig.play(players, moves=2)
    more = old.rig.service.log.whole(mover.table_id).entries[len(here.entries) :]
    assert not new.rig.service.streams.restore(here, more, here.notes, notifies=True)
    assert new.kept() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda line: line["entries"][1].update(at=1), "hashes are wrong"),
        (lambda line: line["entries"].pop(1), "does not follow"),
        (lambda line: line["entries"][0]["private"].update(secret="0" * 64), "hashes are wrong"),
        (lambda line: line["entries"][0]["private"].update(pepper=7), "entry 1 is wrong"),
        (lambda line: line["entries"][-1]["private"].pop("seal"), "seal does not hold"),
        (lambda line: line["entries"][-1]["private"]["seal"].update(signature="00"), "seal does"),
        (lambda line: line.update(table="0" * 24), "another table's"),
        (lambda line: line.update(table="\x1b[2J}"), "'table' is missing, unknown or malformed"),
        (lambda line: line.update(notes=[{"type": "gossip"}]), "note 1 is wrong"),
    ],
)
def test_a_table_that_fails_a_check_is_not_written(old, new, change, cause):
    table_id, players = old.rig.start("truco", options={"target": 1})
    old.rig.play(players)
    result = new.load(edited(old.export(), table_id, change), status=1)
    assert cause in result.stderr
    assert "\x1b" not in result.stderr
    assert new.kept() == {}


@pytest.mark.parametrize("text", [b'"pepper":"', b'"token":"', b'"reason":"'])
def test_the_digest_guards_what_the_chain_does_not(old, new, players, text):
    result = new.load(old.export().replace(text, text + b"0", 1), status=1)
    assert "does not match its digest" in result.stderr
    assert "added: 1." in result.stdout


def test_a_shard_that_no_worker_would_read_is_refused_with_the_setting(new):
    lines = gzip.decompress(OLD_EXPORT.read_bytes()).splitlines()
    ids = [json.loads(line).get("table", "00") for line in lines]
    needed = int(max(ids)[:2], 16) + 1
    refused = new.run("import", "--keep-live", OLD_EXPORT, status=1, TAPETE_SHARDS=needed - 1)
    assert f"Set TAPETE_SHARDS to {needed} or more" in refused.stderr
    new.run("import", "--keep-live", OLD_EXPORT, TAPETE_SHARDS=needed)


def test_a_server_keeps_its_own_naming_key_and_says_so(old, new, players):
    own = new.rig.create(key="a key of the new server")
    assert "naming key of its own" in new.load(old.export()).stderr
    assert new.rig.create(key="a key of the new server") == own


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: f"\ufeff\n {text}\x1a".encode("utf-16-be"),
        lambda text: gzip.compress(text.encode("utf-16")),
        lambda text: text.replace("\n", "\r").rstrip().encode("cp1252"),
    ],
)
def test_how_an_export_was_saved_does_no_harm(old, new, players, save):
    new.load(save(old.export().decode()))
    assert new.kept() == old.kept()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: [], "empty"),
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [lines[0], lines[1][:500]], "cut short"),
        (lambda lines: [gzip.compress(b"".join(lines))[:-20]], "cut short"),
        (lambda lines: [b"\x1f\x8b", *lines], "gzip data is damaged"),
        (lambda lines: [lines[0], lines[1], lines[1], lines[3]], "should hold 2 tables, not 1"),
        (lambda lines: [lines[0], b"[" * 100_000, *lines[1:]], "Line 2 is not a JSON object"),
        (lambda lines: lines * 2, "line 5 follows the end"),
        (lambda lines: lines[1:], "not an export"),
        (lambda lines: [lines[0].replace(b'"version":1', b'"version":4')], "of version 4"),
        (lambda lines: [lines[0].replace(b'_keys":["', b'_keys":["0')], "line 1 is damaged"),
        (lambda lines: [(FIXTURES / "1.0.0/records/abandoned.json").read_bytes()], "tapete audit"),
    ],
)
def test_an_unreadable_file_exits_2_and_names_the_cause(old, new, spoil, cause):
    old.rig.start()
    old.rig.start()
    spoilt = b"".join(spoil(old.export().splitlines(keepends=True)))
    assert cause in new.load(spoilt, status=2).stderr
    assert new.kept().items() <= old.kept().items()


@pytest.mark.parametrize(
    ("megabytes", "cause"), [(75, "over 50000000 characters"), (30, "over 3200000 values")]
)
def test_a_line_that_no_table_could_fill_is_refused_unparsed(new, tmp_path, megabytes, cause):
    file = tmp_path / "export"
    line = b'{"entries":[' + b"{}," * (megabytes * 10**6 // 3) + b"{}]}"
    file.write_bytes(new.export().splitlines(keepends=True)[0] + line)
    tracemalloc.start()
    try:
        result = new.run("import", file, status=2)
        assert tracemalloc.get_traced_memory()[1] < 120 * 10**6
    finally:
        tracemalloc.stop()
        file.unlink()
    assert cause in result.stderr


def test_a_longer_table_comes_in_under_the_setting_that_made_it(new, monkeypatch):
    monkeypatch.setattr(export_reader, "FEWEST_EVENTS", 10)
    refused = new.run("import", "--keep-live", OLD_EXPORT, status=2, TAPETE_MAX_EVENTS=10)
    assert "give this command its TAPETE_MAX_EVENTS" in refused.stderr
    new.run("import", "--keep-live", OLD_EXPORT, TAPETE_MAX_EVENTS=5000)


def test_the_limits_on_a_line_leave_room_for_the_densest_table(old):
    """Shuffles of the largest hand, and beside them the most that people may type."""
    _, players = old.rig.start("dedo_cagado")
    with suppress(RefusedError):
        for number in range(300):
            players[0].act({"type": "shuffle"}, key=f"key {number}")
    line = old.export().splitlines()[1].decode()
    times, typed = 50_000 / players[0].view().seq, 500 * (1024 + 40) + 8 * 20 * 2 * 2000
    assert len(line) * times + typed * 12 < 50_000 * export_reader.CHARACTERS_AN_EVENT
    assert sum(map(line.count, "[{,")) * times + typed < 50_000 * export_reader.VALUES_AN_EVENT


def test_a_live_table_is_left_out_unless_asked_for_or_here_already(old, new, players):
    table_id, export = players[0].table_id, old.export()
    result = new.run("import", typed=export, status=1)
    assert f"{table_id} is live, and is left out" in result.stderr
    assert "--keep-live" in result.stderr
    assert "added: 1." in result.stdout
    assert not new.rig.redis.keys(f"*{table_id}")
    new.run("import", "--keep-live", "--abandon-live", typed=export, status=2)
    new.load(export)
    old.rig.play(players, moves=1)
    assert "Extended: 1." in new.run("import", typed=old.export()).stdout


def test_import_names_the_old_public_key_unless_this_server_signs_with_it(old, new, players):
    export, public_key = old.export(), old.rig.service.keyring.signer.public.public_key
    assert public_key in new.load(export).stderr
    assert public_key in new.load(export, TAPETE_SIGNING_KEY="7a" * 32).stderr
    assert public_key not in new.load(export, TAPETE_SIGNING_KEY=SIGNING_KEY).stderr


def test_no_room_for_the_temporary_file_is_named(old, new, players, monkeypatch, tmp_path):
    export = old.export()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    assert "Set TMPDIR" in new.load(export, status=2).stderr
    assert new.kept() == {}


def test_import_names_the_live_tables_that_it_revives_and_they_can_be_abandoned(old, new, players):
    table_id, bystander, export = players[0].table_id, new.rig.create(), old.export()
    said = new.load(export).stderr
    assert "play on from the export: 1." in said
    assert "play on" not in new.load(export).stderr
    command = said.splitlines()[-1].split()[1:]
    assert command == ["abandon", table_id]
    again = new.run("import", "--abandon-live", typed=export, TAPETE_SIGNING_KEY=SIGNING_KEY)
    assert again.stderr.splitlines()[-1].split()[1:] == command
    assert "abandoned: 1." in new.run(*command, TAPETE_SIGNING_KEY=SIGNING_KEY).stdout
    repeat = new.run(*command, "0" * 24, status=1, TAPETE_SIGNING_KEY=SIGNING_KEY)
    assert "Already ended: 1. Failed: 1." in repeat.stdout
    assert [new.rig.view(each).status for each in (table_id, bystander)] == ["abandoned", "waiting"]


def test_with_the_flag_a_live_table_is_never_live_here_and_its_record_is_sound(
    old, new, players, monkeypatch, tmp_path
):
    table_id, restore, seen = players[0].table_id, Streams.restore, []

    def watched(streams, here, *arguments, **options):
        written = restore(streams, here, *arguments, **options)
        seen.append(new.rig.view(here.table_id).status)
        return written

    monkeypatch.setattr(Streams, "restore", watched)
    options = {"typed": old.export(), "TAPETE_SIGNING_KEY": "7a" * 32}
    assert "Live tables abandoned: 1." in new.run("import", "--abandon-live", **options).stderr
    assert sorted(seen) == ["abandoned", "finished"]
    assert "Live tables abandoned: 0." in new.run("import", "--abandon-live", **options).stderr
    record = create_app(new.rig.service).test_client().get(f"/v1/tables/{table_id}/record")
    assert record.json["events"][-1]["data"]["reason"] == "by_operator"
    (tmp_path / "record").write_bytes(record.data)
    run("audit", tmp_path / "record")


def test_without_the_signing_key_the_flag_imports_nothing(old, new, players):
    result = new.run("import", "--abandon-live", typed=old.export(), status=2)
    assert "Set TAPETE_SIGNING_KEY" in result.stderr
    assert new.kept() == {}


def test_a_file_is_private_and_compressed_by_its_name(old, players, tmp_path):
    file = tmp_path / "backup.jsonl.gz"
    file.touch(0o644)
    assert "2/2" in old.run("export", file).stderr
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert json.loads(gzip.decompress(file.read_bytes()).splitlines()[-1])["tables"] == 2


def test_a_failed_export_leaves_the_earlier_file_and_no_draft(old, tmp_path):
    file = tmp_path / "backup"
    file.write_text("earlier")
    outage = run("export", file, status=1, REDIS_URL=f"unix://{tmp_path}/gone")
    assert "Redis is not answering" in outage.stderr
    assert (file.read_text(), list(tmp_path.iterdir())) == ("earlier", [file])
    for nowhere in (tmp_path, tmp_path / "no/folder"):
        assert "cannot be written" in old.run("export", nowhere, status=2).stderr
        assert "cannot be read" in old.run("import", nowhere, status=2).stderr


@pytest.mark.parametrize("key_of", [keys.events, keys.notes])
def test_a_corrupt_table_holds_up_no_other_and_its_last_backup_is_kept(
    old, new, players, tmp_path, key_of
):
    file, table_id = tmp_path / "backup", players[0].table_id
    old.run("export", file)
    good = file.read_bytes()
    old.rig.redis.set(key_of(table_id), "junk")
    assert f"{table_id} cannot be read" in old.run("export", file, status=1).stderr
    (earlier,) = tmp_path.glob("backup.earlier-*")
    assert earlier.read_bytes() == good
    result = new.run("import", "--keep-live", file)
    assert "added: 1." in result.stdout
    assert f"{table_id} is not in this export" in result.stderr

    assert "is left as it is" in old.run("import", "--keep-live", earlier, status=1).stderr
    old.rig.redis.delete(keys.events(table_id), keys.notes(table_id))
    old.run("import", "--keep-live", earlier)
    assert old.rig.to_move(players).act().status == "playing"


def test_a_rematch_that_opens_during_an_export_comes_with_it(old, new):
    table_id, players = old.rig.start("truco", options={"target": 1})
    old.rig.play(players)
    ids, lines = old.rig.service.log.table_ids(), []
    rematch = old.rig.service.new_tables.rematch(players[0].caller, table_id)
    assert list(old.rig.service.exporter.export(ids, lines.append)) == [table_id, rematch.id]
    new.load(b"".join(lines))
    assert new.kept() == old.kept()
