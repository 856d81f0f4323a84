"""`tapete audit`, and `tapete replay` of a file."""

import json
import re

import pytest

from service.settings import MOST_RECORD_BYTES
from service.signing import Signer
from tests.fixtures.make import FIXTURES
from tests.support.cli import run

RECORD = FIXTURES / "1.0.0/records/brisca.traditional.json"
RECEIPTS = RECORD.with_suffix(".receipts.jsonl")
KEYS = FIXTURES / "1.0.0/keys.json"
KEY = json.loads(KEYS.read_bytes())["keys"][0]["public_key"]
ANOTHER_KEY = Signer("11" * 32).public.public_key
ESCAPE = "\x1b]0;x\x07\x9b2J\u202e[red]"


@pytest.fixture
def record():
    return json.loads(RECORD.read_bytes())


@pytest.fixture
def receipts():
    return [json.loads(line) for line in RECEIPTS.read_bytes().splitlines()]


def first(record, kind):
    return next(event for event in record["events"] if event["type"] == kind)


def checks(*arguments, **options):
    report = json.loads(run("audit", *arguments, "--json", **options).stdout)
    return {check["name"]: check for check in report["checks"]}


def test_the_report_shows_each_check_the_entropy_and_whose_key_it_was():
    report = run("audit", RECORD).stdout
    assert re.findall(r"^  (ok|skipped) +(\w+)", report, re.MULTILINE) == [
        *(("ok", name) for name in ("commitment", "deal", "chain", "seal", "rules")),
        ("skipped", "receipts"),
    ]
    for words in (
        "Entropy was added to the deals by",
        KEY,
        "the record's own",
        "The record holds.",
    ):
        assert words in report
    assert "against the key that you gave" in run("audit", RECORD, "--key", KEY.upper()).stdout
    assert "El acta es válida." in run("audit", RECORD, "--lang", "es").stdout


def test_a_failure_says_in_words_what_was_recorded_and_what_should_have_been(record):
    scored = first(record, "points_scored")
    scored["data"]["points"] += 1
    report = " ".join(run("audit", "-", typed=json.dumps(record), status=1).stdout.split())
    wanted = "it should be “Most card points .*: 1 point”. The record says “Most .*: 2 points”"
    assert re.search(rf"{wanted} \(round 1, event {scored['seq']}\)", report)
    assert "{" not in report
    assert "does NOT hold" in report


def test_a_bundle_brings_receipts_and_its_key_is_ignored_if_one_is_typed(record, receipts):
    bundle = json.dumps({"record": record, "receipts": receipts, "key": KEY})
    assert checks("-", typed=bundle)["receipts"]["ok"]
    assert "the key in the same file" in run("audit", "-", typed=bundle).stdout
    seal = checks("-", "--key", ANOTHER_KEY, typed=bundle, status=1)["seal"]
    assert seal["code"] == "sealed_by_another_key"


@pytest.mark.parametrize(
    "save",
    [
        lambda receipts: json.dumps(receipts, indent=2).encode("utf-16"),
        lambda receipts: "\r\n\r\n".join(map(json.dumps, receipts)).encode("utf-8-sig"),
        lambda receipts: "\r".join(json.dumps({"receipt": each}) for each in receipts).encode(),
        lambda receipts: b"\n".join(json.dumps(each).encode("utf-8-sig") for each in receipts),
    ],
)
def test_every_receipt_counts_however_its_file_was_saved(receipts, save):
    found = checks(RECORD, "--receipt", "-", typed=save(receipts))["receipts"]
    assert f"cover {len(receipts)} of the {len(receipts)} " in found["detail"]


def test_receipts_of_several_files_count_and_an_altered_one_blames_no_record(receipts, tmp_path):
    file = tmp_path / "one.json"
    file.write_text(json.dumps(receipts[-1] | {"seat": 1 - receipts[-1]["seat"]}, indent=2))
    report = run("audit", RECORD, "--receipt", file, "--receipt", RECEIPTS, status=1).stdout
    assert "passes its own checks, but a receipt or notice changed" in report


def test_a_truncated_saved_receipt_is_reported_and_the_rest_count(record, receipts, tmp_path):
    (tmp_path / "tapete").mkdir()
    saved = tmp_path / f"tapete/{record['table']}.receipts.jsonl"
    saved.write_bytes(b'{"table": "\xc3\n' + RECEIPTS.read_bytes())
    result = run("audit", RECORD, XDG_STATE_HOME=tmp_path)
    assert "Line 1: This is not JSON" in result.stderr
    assert f"cover {len(receipts)} of" in result.stdout


@pytest.mark.parametrize("saved", [f"\ufeff{ANOTHER_KEY}\r\n{KEY}\r\n", KEYS.read_text()])
def test_a_key_may_be_a_file(saved):
    assert checks(RECORD, "--key", "-", typed=saved)["seal"]["code"] == "sealed_by_given_key"


@pytest.mark.parametrize(
    ("arguments", "typed", "cause"),
    [
        (["nowhere.json"], "", "no such file, and this is not a table's id"),
        ([FIXTURES], "", "directory"),
        (["-"], "\n", "empty"),
        (["-"], RECORD.read_bytes()[:5000], "not JSON"),
        (["-"], "[" * 100, "nested"),
        (["-"], '{"format": "tapete-record", "version": 2}', "version 2"),
        ([KEYS], "", "not a record"),
        ([RECORD, "--receipt", "-"], "[]", "no receipts"),
        ([RECORD, "--receipt", "-"], RECEIPTS.read_bytes()[:1000], "Line 3: This is not JSON"),
        ([RECORD, "--receipt", KEYS], "", "Receipt 1 cannot be read"),
        ([RECORD, "--key", KEY[:16]], "", "not a public key"),
        ([RECORD, "--key", ""], "", "not a public key"),
        ([RECORD, "--key", "-"], '{"keys": []}', "no keys"),
        (["-", "--key", "-"], "", "Only one"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_exits_2_and_names_the_cause(arguments, typed, cause):
    assert cause in run("audit", *arguments, typed=typed, status=2).stderr


@pytest.mark.parametrize("command", ["audit", "replay"])
def test_a_file_past_the_limit_is_refused(command, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MOST_RECORD_BYTES + 1)
    assert f"larger than {MOST_RECORD_BYTES}" in run(command, file.name, status=2).stderr


def test_what_a_record_holds_stays_text_in_the_report(record):
    record["table"] = record["seal"]["signature"] = record["events"][0]["hash"] = ESCAPE
    for flags in ([], ["--json"]):
        output = run("audit", "-", *flags, typed=json.dumps(record), status=1).output
        assert "[red]" in output
        assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "damage",
    [
        lambda events: events.clear(),
        lambda events: events.pop(0),
        lambda events: events.insert(9, None),
        lambda events: events[0]["data"].update(seats=10**12),
        lambda events: events[20].update(type="gossip"),
    ],
)
def test_a_damaged_record_is_not_replayed(record, damage):
    damage(record["events"])
    assert "too damaged to replay" in run("replay", "-", typed=json.dumps(record), status=2).stderr


def test_a_file_has_no_seat_beyond_its_table():
    assert "There is no seat 5" in run("replay", RECORD, "--seat", "5", status=1).stderr
