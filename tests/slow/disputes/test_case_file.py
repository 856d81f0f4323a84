import json
from dataclasses import replace

import pytest
from pydantic import SecretStr

from service.audit import report as auditor
from service.audit.inputs import read_case, read_evidence
from service.audit.report import audit as audit_offline
from service.errors import RefusedError
from service.signing import Signer
from tests.quick.service.audit.forging import SIGNER
from tests.quick.service.audit.mutants import every_change, places, replaced
from tests.support.cli import run
from tests.support.client import ok, refusal
from tests.support.parties import Signing, audit, dispute, failing, look, rule, signed_again

STRANGER = Signer("07" * 32)


@pytest.fixture
def table(club):
    """With a signature, a refusal, evidence, a pause, a look, and a ruling that ended it."""
    table = club.client.open("truco", turn_seconds=10)
    seats = [Signing(table, name) for name in ("Ana", "Beto")]
    due = seats[table.view()["to_act"][0]]
    receipt = ok(due.act())["receipt"]
    notice = due.act({"type": "fold"}).json()["notice"]
    ok(dispute(due.player, pause=True, receipts=[receipt], notices=[notice]))
    assert refusal(table.get("/case")) == (409, "not_ended")
    ok(look(club, table, round=1))
    ok(rule(club, table, remedy={"type": "award", "side": 1}))
    return table


def passes(case):
    try:
        report = audit_offline(read_evidence(json.dumps(case).encode()))
    except RefusedError:
        return False
    assert all(check.detail.isprintable() for check in report.checks)
    return report.valid


def test_it_holds_everything_and_passes_every_check_offline(strict_club, table, tmp_path):
    case, told = ok(table.get("/case")), ok(table.get("/disputes"))
    assert case["record"] == ok(table.get("/record"))
    assert (case["disputes"], case["looks"]) == (told["disputes"], told["looks"])
    file = tmp_path / "case.json"
    file.write_text(json.dumps(case, indent=2), "utf-16")
    report = json.loads(run("audit", file, "--key", SIGNER.public.public_key, "--json").stdout)
    assert {check["name"]: check["ok"] for check in report["checks"]} == dict.fromkeys(
        (
            "commitment",
            "deal",
            "chain",
            "seal",
            "rules",
            "receipts",
            "signatures",
            "notices",
            "case",
        ),
        True,
    )
    assert "The seat of Beto had the key" in run("audit", file).stdout
    assert "Beto" in run("replay", file).stdout


def test_changing_any_value_fails(table):
    case = ok(table.get("/case"))
    assert passes(case)
    for turn, (path, value) in enumerate(places(case)):
        changes = every_change(value)
        for new in changes if len(path) == 1 else [changes[turn % len(changes)]]:
            assert not passes(replaced(case, path, new)), (path, new)


def test_a_ruling_that_a_stranger_has_rewritten_does_not_pass_as_the_servers(club, table):
    case = replaced(ok(table.get("/case")), ("disputes", 0, "ruling", "note"), "Not so")
    assert failing(audit(club, case)) == {"case": "case_altered"}
    forged = signed_again(case, STRANGER)
    assert audit(club, forged)["case"]["code"] == "case_key_unknown"
    assert failing(audit(club, forged, key=SIGNER.public.public_key)) == {
        "case": "case_by_another_key"
    }


@pytest.mark.parametrize(
    ("path", "new"),
    [
        (("disputes",), []),
        (("disputes", 0, "pause"), False),
        (("disputes", 0, "ruling"), None),
        (("disputes", 0, "ruling", "remedy"), {"type": "annul"}),
        (("disputes", 0, "ruling", "remedy", "side"), 0),
    ],
)
def test_the_operator_cannot_pause_or_award_with_no_dispute_to_show(club, table, path, new):
    forged = signed_again(replaced(ok(table.get("/case")), path, new))
    assert failing(audit(club, forged)) == {"case": "no_such_ruling"}


def test_it_holds_after_the_server_changes_its_key(club, table):
    club.service.keyring.signer = club.another_process(
        signing_key=SecretStr("07" * 32)
    ).keyring.signer
    case, keys = ok(table.get("/case")), ok(club.client.get("/v1/keys"))
    assert case["key_id"] == STRANGER.public.id
    assert {check["ok"] for check in audit(club, case, key=keys).values()} == {True}
    downloaded = replace(read_case(case), is_case_by_newer_key=True)
    for given, is_known in (([SIGNER.public], False), ([SIGNER.public, STRANGER.public], True)):
        report = auditor.audit(replace(downloaded, keys=given))
        assert (report.valid, all(check.ok for check in report.checks)) == (True, is_known)
        assert ("servers_key" in [each.code for each in report.servers_word]) != is_known
