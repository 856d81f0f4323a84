"""Records that earlier releases wrote still audit and replay."""

import json

import pytest

from cli.files.recorded_history import RecordedHistory
from domain.disputes.state import Docket
from tests.fixtures.make import FIXTURES
from tests.quick.compatibility.expecting import assert_holds, expected_of
from tests.support.cli import run

RECORDS = sorted(FIXTURES.glob("*/records/*.json"))
each_record = pytest.mark.parametrize(
    "file", RECORDS, ids=lambda file: f"{file.parent.parent.name}-{file.stem}"
)


def test_the_first_release_left_every_game_in_both_presets():
    games, presets = ("brisca", "dedo_cagado", "escoba", "truco"), ("house", "traditional")
    wanted = {FIXTURES / f"1.0.0/records/{game}.{each}.json" for game in games for each in presets}
    assert wanted <= set(RECORDS)


@each_record
def test_an_old_record_passes_every_check_with_its_receipts_and_key(file):
    receipts, key = file.with_suffix(".receipts.jsonl"), file.parent.parent / "keys.json"
    report = json.loads(run("audit", file, "--receipt", receipts, "--key", key, "--json").stdout)
    # Only a case file has the signatures.
    assert {check["ok"] for check in report["checks"] if check["code"] != "no_signatures"} == {True}
    assert report["key_source"] == "given"


@each_record
def test_an_old_record_replays_to_the_views_that_its_server_showed(file):
    record = json.loads(file.read_bytes())
    history, path = RecordedHistory(record, Docket(), "all", "en"), f"/tables/{record['table']}"
    answers = {
        e["request"]["path"]: e["answer"] for e in expected_of(file.parent.parent)["answers"]
    }
    for asked, answer in answers.items():
        if asked.startswith(f"{path}/replay/"):
            assert_holds(answer, history.view_at(answer["seq"]).model_dump(mode="json"))
    assert list(history.view_at(len(record["events"])).scores) == answers[path]["scores"]
    replayed = run("replay", file)
    assert (record["table"] in replayed.stdout, replayed.stderr) == (True, "")


@pytest.mark.parametrize(
    "file", sorted(FIXTURES.glob("*/case.json")), ids=lambda file: file.parent.name
)
def test_an_old_case_file_passes_every_check(file):
    given = ["--key", file.with_name("keys.json")]
    given += [word for each in file.parent.glob("disputes.json") for word in ("--receipt", each)]
    report = json.loads(run("audit", file, *given, "--json").stdout)
    assert {"case", "signatures", "notices"} <= {check["name"] for check in report["checks"]}
    assert {c["ok"] for c in report["checks"] if c["code"] != "finding_reworded"} == {True}
