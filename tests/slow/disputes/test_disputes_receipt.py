"""An operator with the signing key, against a seat that keeps its disputes receipt."""

import json
from copy import deepcopy

import pytest

from tests.quick.service.audit.forging import SIGNER
from tests.quick.service.audit.mutants import replaced
from tests.support.cli import run
from tests.support.client import ok, refusal
from tests.support.parties import (
    Signing,
    audit,
    checks_of,
    dispute,
    failing,
    finding,
    look,
    rule,
    signed_again,
)

AWARD = {"type": "award", "side": 1}


def receipt_of(viewer):
    return ok(viewer.get("/disputes/receipt"))


@pytest.fixture
def ruled(club):
    """Ana resigned. Two rulings then annulled the game, and gave it to her after all."""
    table = club.client.open("truco")
    beto, ana = Signing(table, "Beto"), Signing(table, None, club.member().token)
    ok(dispute(ana.player, reason="I held the 7 of oros", receipts=ana.player.receipts))
    ok(look(club, table))
    ok(ana.resign())
    ok(dispute(beto.player))
    club.work()
    ok(look(club, table, round=1))
    ok(rule(club, table, 2, {"type": "annul"}))
    ok(rule(club, table, 1, AWARD))
    return table


def swapped_rulings(case):
    first, second = (each["ruling"] for each in case["disputes"])
    first["number"], second["number"] = second["number"], first["number"]


def dropped_ruling(case):
    case["disputes"][1] |= {"ruling": None, "status": "open"}
    case["disputes"][0]["ruling"]["number"] = 1


def failed_finding(case):
    case["disputes"][0]["finding"]["valid"] = False
    case["disputes"][0]["finding"]["checks"][0]["ok"] = False


def reworded_finding(case):
    found = case["disputes"][0]["finding"]
    found["checks"][0]["detail"] = found["wording"][0]["en"] = "Ana cheated"


def dropped_dispute(case):
    case["disputes"].clear()


def rejected_with_its_award(case):
    case["disputes"][0]["status"] = case["disputes"][0]["ruling"]["outcome"] = "rejected"


def first_dispute(*path, to):
    return lambda case: case.update(replaced(case, ("disputes", 0, *path), to))


ALTERATIONS = [
    (dropped_dispute, "dispute_dropped"),
    (first_dispute("reason", to="I resigned on purpose"), "complaint_altered"),
    (first_dispute("receipts", to=[]), "complaint_altered"),
    (first_dispute("seat", to=0), "complaint_altered"),
    (first_dispute("finding", to=None), "finding_altered"),
    (failed_finding, "finding_altered"),
    (reworded_finding, "finding_altered"),
    (first_dispute("finding", "wording", to=None), "finding_altered"),
    (first_dispute("ruling", "remedy", "side", to=0), "ruling_altered"),
    (first_dispute("ruling", "note", to="She cheated"), "ruling_altered"),
    (swapped_rulings, "ruling_altered"),
    (dropped_ruling, "ruling_altered"),
    (lambda case: case["looks"].pop(), "looks_altered"),
    (lambda case: case["looks"].pop(0), "looks_altered"),
    (lambda case: case["looks"][0].update(seq=1), "looks_altered"),
]


def test_each_alteration_passes_without_the_receipt_and_fails_with_it(club, ruled):
    case, receipt = ok(ruled.get("/case")), receipt_of(ruled)
    assert audit(club, case, receipts=[receipt])["disputes"]["ok"]
    for alter, code in ALTERATIONS:
        alter(forged := deepcopy(case))
        forged = signed_again(forged)
        assert failing(audit(club, forged)) == {}, code
        assert failing(audit(club, forged, receipts=[receipt])) == {"disputes": code}


@pytest.mark.parametrize(
    "alter",
    [
        first_dispute("status", to="rejected"),
        first_dispute("finding", "valid", to=False),
        first_dispute("ruling", "number", to=1),
        first_dispute("ruling", "remedy", "side", to=2),
        first_dispute("ruling", "remedy", "type", to="annul"),
        first_dispute("ruling", "remedy", "side", to=None),
        rejected_with_its_award,
        first_dispute("finding", "wording", to=[{"en": "Too few"}]),
        first_dispute("seat", to=5),
        first_dispute("id", to=2),
        first_dispute("pause", to="false"),
    ],
)
def test_a_case_file_that_contradicts_itself_fails_and_is_still_reported(club, ruled, alter):
    alter(case := ok(ruled.get("/case")))
    assert failing(audit(club, signed_again(case))) == {"case": "malformed_case"}
    assert (
        "does NOT hold" in run("audit", "-", typed=json.dumps(signed_again(case)), status=1).stdout
    )


def test_a_finding_must_tell_its_round_as_the_record_has_it(club):
    table = club.client.start("truco")
    table.play_out(moves=1)
    ok(dispute(table.players[0]))
    club.work()
    table.play_out()
    case = ok(table.client.get(f"{table.path}/case", headers={"Accept-Language": "es"}))
    assert audit(club, case)["case"]["ok"]

    def check(*changes):
        forged = case
        for *path, new in changes:
            forged = replaced(forged, ("disputes", 0, *path), new)
        return audit(club, signed_again(forged))["case"]["code"]

    told, older = case["disputes"][0]["finding"]["transcript"], ("finding", "release", "1.9.0")
    reworded = "finding", "transcript", 2, "Ana cheats"
    assert check(reworded) == check(("round", 9)) == "finding_mistold"
    assert check(("finding", "audited_to", 1)) == "finding_mistold"
    assert check(("finding", "checks", 0, "detail", "Ana cheats")) == "finding_mistold"
    assert check(reworded, older) == "finding_reworded"
    assert check(("finding", "transcript", told[:-1]), older) == "finding_mistold"
    assert check(("finding", "moves", 0, "actor", "clock"), older) == "finding_mistold"


def test_relabelling_a_file_as_version_1_frees_no_finding_from_the_receipt(club):
    table = club.resigned()
    ok(dispute(table.players[0]))
    club.work()
    case, receipt = ok(table.get("/case")) | {"version": 1}, receipt_of(table)
    del case["names"], case["disputes"][0]["finding"]["wording"]
    checks = audit(club, signed_again(case), receipts=[receipt])
    assert (failing(checks), checks["case"]["code"]) == ({}, "finding_reworded")
    case["disputes"][0]["finding"]["transcript"].pop()
    checks = audit(club, signed_again(case), receipts=[receipt])
    assert failing(checks) == {"case": "finding_mistold"}


def test_a_key_that_came_with_the_file_is_only_the_servers_word(ruled):
    key = SIGNER.public.public_key
    file, words = json.dumps(ok(ruled.get("/case")) | {"key": key}), "Whose key signed the file"
    assert words in run("audit", "-", typed=file).stdout
    assert words not in run("audit", "-", "--key", key, typed=file).stdout


def test_an_early_receipt_holds_for_a_later_file_which_says_what_came_after(strict_club):
    club, table = strict_club, strict_club.client.start("truco")
    early = receipt_of(table)
    ok(dispute(table.players[0]))
    ok(rule(club, table, remedy=AWARD))
    club.later()
    case = ok(table.get("/case"))
    report = ok(club.client.post("/v1/audits", json=case | {"receipts": [early]}))
    later = next(each for each in report["servers_word"] if each["code"] == "later_disputes")
    assert (report["valid"], later["detail"][-1]) == (True, "2")
    assert audit(club, case, receipts=[receipt_of(table)])["disputes"]["ok"]
    assert audit(club, {"record": case["record"]}, receipts=early)["disputes"]["ok"] is None


def test_a_forged_receipt_cannot_fail_an_honest_file_or_be_filed(club, ruled):
    forged = replaced(receipt_of(ruled), ("looks", "count"), 3)
    checks = audit(club, ok(ruled.get("/case")), receipts=[forged])
    assert failing(checks) == {"disputes": "receipt_not_signed"}
    assert refusal(dispute(ruled.players[0], receipts=[forged])) == (422, "false_evidence")


def test_it_can_be_filed_in_a_dispute_like_any_receipt(strict_club, ruled):
    ok(dispute(ruled.players[0], receipts=[receipt_of(ruled)]))
    strict_club.work()
    assert checks_of(finding(ruled, 3))["disputes"]["ok"]
    assert audit(strict_club, ok(ruled.get("/case")), receipts=receipt_of(ruled))["disputes"]["ok"]


def test_while_the_game_is_on_it_gives_a_rival_no_way_to_test_a_guess(club):
    table = club.client.start("truco")
    salts = [ok(dispute(table.players[0], reason="The same"))["salt"] for _ in range(2)]
    rival, signed = table.players[1], receipt_of(table.players[1])
    assert len({each["complaint"] for each in signed["disputes"]}) == len({*salts}) == 2
    assert [each["salt"] for each in ok(rival.get("/disputes"))["disputes"]] == [None, None]
    assert "The same" not in json.dumps(signed)
    club.work()
    assert "wording" not in finding(rival)


def test_the_report_names_the_players_the_winner_and_each_ruling_and_look(club, ruled, tmp_path):
    case, receipt = ok(ruled.get("/case")), receipt_of(ruled)
    (tmp_path / "receipt").write_text(json.dumps(receipt))
    options = "--receipt", tmp_path / "receipt", "--key", SIGNER.public.public_key
    report = json.loads(run("audit", "-", *options, "--json", typed=json.dumps(case)).stdout)
    assert report["outcome"] == {"ending": "awarded", "winners": [1]}
    assert ok(ruled.get("/audit"))["outcome"] == report["outcome"]
    printed = run("audit", "-", *options, typed=json.dumps(case)).stdout
    for words in (
        "Seat 1: Ana, player ",
        "Awarded by a ruling. Won by Ana.",
        "Dispute 1, by Ana, about round 1: “I held the 7 of oros”",
        "Ruling 2, upheld, and the game awarded to the side of Ana: “So it is”",
        "Ruling 1, upheld, and the game annulled",
        "The operator looked at the cards of round 1",
        "1 of the 1 commands from Ana were signed",
        "Disputes: 2. Rulings: 2. Looks: 2",
        "Only the server's word:",
    ):
        assert words in printed
    assert "Victoria para Ana" in run("audit", "-", "--lang", "es", typed=json.dumps(case)).stdout


def test_the_servers_audit_of_a_live_table_shows_no_complaint(club):
    table = club.client.start("truco")
    ok(dispute(table.players[0], reason="My 7 of oros"))
    ok(rule(club, table))
    report = ok(table.get("/audit"))
    assert (report["outcome"], report["proved"], len(report["disputes"])) == (None, [], 1)
    assert "My 7" not in json.dumps(report)
    assert "So it is" not in json.dumps(report)
