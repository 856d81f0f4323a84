"""An operator with the admin token and the signing key, against all that `tapete play` keeps."""

import json
import re
from copy import deepcopy

import httpx
import pytest

from service.signing import Signer
from tests.slow.cli.players import Player, proxy
from tests.slow.cli.test_play_hosting import log_in
from tests.slow.disputes.test_disputes_receipt import ALTERATIONS
from tests.support.client import Client, Viewer, ok
from tests.support.parties import Signing, dispute, finding, signed_again
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import wait_until


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client


@pytest.fixture
def operator(server):
    with Client(server.url, headers={"Authorization": f"Bearer {ADMIN_TOKEN}"}) as client:
        yield client


@pytest.fixture
def ana(server, tmp_path):
    ana = Player(server.url, tmp_path / "ana")
    ana.run_in_process("player", "new", "Ana")
    return ana


def seated(ana, client):
    """A table for two at which Ana has taken seat 0, and closed her terminal."""
    table = client.open("dedo_cagado")
    ana.run("play", "--table", table.id, typed="quit")
    return table


def report_in(printed):
    (line,) = (each for each in printed.splitlines() if not each.startswith("Using the receipts"))
    return json.loads(line)


def issued_token(operator, table):
    player = table.view()["seats"][0]["player"]
    return ok(operator.post(f"/v1/admin/players/{player}/tokens"))["token"]


def test_a_resignation_under_a_key_of_the_operators_is_unproved(ana, client, operator, tmp_path):
    table = seated(ana, client)
    table.join("Beto")
    ana.run("play", "--table", table.id, typed="shuffle\nquit")
    forger = Signing(table, None, issued_token(operator, table))
    filed = [*forger.player.receipts, ok(forger.resign())["receipt"]]
    ok(dispute(forger.player, receipts=filed))
    report = ana.run_in_process("audit", table.id, status=3)
    assert "A token that the operator issued saw Ana's cards" in report
    assert "1 of the 3 commands from Ana were signed" in report
    assert re.search("That Ana sent these, under a new key .*Ana resigns", report)

    (beside := tmp_path / "case").write_text(
        json.dumps(ok(table.get("/case")) | {"receipts": filed})
    )
    ana.run_in_process("audit", beside, status=3)
    ana.run_in_process("audit", beside, "--receipt", beside)


def test_a_seat_that_is_retaken_in_her_name_is_unproved_though_she_joins_again(
    ana, client, operator
):
    table = seated(ana, client)
    token = issued_token(operator, table)
    ok(Viewer(operator, table.id).delete("/seats/0"))
    Signing(table, None, token), table.join("Beto")
    assert "key was not this device's" in ana.run("play", "--table", table.id, typed="resign")
    report = report_in(ana.run_in_process("audit", table.id, "--json", status=3))
    assert report["unproved"] == [{"seat": 0, "events": [4], "code": "seat_retaken"}]


def test_a_receipt_for_what_she_did_not_send_vouches_for_nothing(server, ana, client, operator):
    table = client.open("dedo_cagado")

    def with_another_receipt(request, answer):
        if not request.url.path.endswith("/actions"):
            return answer
        forger = Signing(table, None, issued_token(operator, table))
        ok(forger.resign())
        return httpx.Response(200, json=answer.json() | {"receipt": forger.player.receipts[0]})

    with proxy(server, with_another_receipt) as url:
        code = ana.run_in_process("player", "token").split()[-1]
        ana.env["TAPETE_SERVER"] = url
        log_in(ana, code)
        table.join("Beto", seat=1)
        ana.run("play", "--table", table.id, typed="shuffle", status=1)
        ana.run_in_process("audit", table.id, status=3)


def test_each_alteration_of_a_dispute_a_ruling_or_a_look_fails(server, ana, client, operator):
    table = client.open("truco")
    beto, admin = table.join("Beto"), f"/v1/admin/tables/{table.id}"
    with ana.at_a_terminal("play", "--table", table.id) as terminal:
        terminal.expect("> ")
        hers = Viewer(client, table.id, ana.saved["token"])
        ok(dispute(hers, receipts=ana.receipts)), ok(dispute(beto))
        wait_until(lambda: finding(table, 1) and finding(table, 2))
        terminal.type("resign\n")
        terminal.expect("rematch")
        for body in ({}, {"round": 1}):
            ok(operator.post(f"{admin}/looks", json=body))
        for number, remedy in ((2, {"type": "annul"}), (1, {"type": "award", "side": 1})):
            ruling = {"outcome": "upheld", "note": f"Note {number}", "remedy": remedy}
            ok(operator.post(f"{admin}/disputes/{number}/ruling", json=ruling))
        terminal.expect("Note 1")
    case, signer, served = ok(table.get("/case")), Signer(server.signing_key), {}

    def forging(request, answer):
        return httpx.Response(200, json=served) if request.url.path.endswith("/case") else answer

    with proxy(server, forging) as url:
        for alter, code in ALTERATIONS:
            alter(forged := deepcopy(case))
            served |= signed_again(forged, signer)
            printed = ana.run_in_process("audit", table.id, "--json", "--server", url, status=1)
            checks = report_in(printed)["checks"]
            assert [each["code"] for each in checks if each["ok"] is False] == [code]
    assert "Disputes: 2. Rulings: 2. Looks: 2" in ana.run_in_process("audit", table.id)


def test_a_server_that_withholds_the_case_file_gets_no_pass(server, ana, client):
    table = client.start()
    table.resign_unless_ended()
    problem = httpx.Response(503, json={"code": "table_unreadable", "detail": "No"})
    with proxy(server, lambda asked, real: problem if "/case" in asked.url.path else real) as url:
        assert "would not give" in ana.run_in_process("audit", table.id, "--server", url, status=2)


@pytest.mark.parametrize("saved_by_an_earlier_release", [False, True])
def test_a_change_of_device_leaves_every_command_proved_to_anyone(
    server, ana, client, tmp_path, saved_by_an_earlier_release
):
    table = seated(ana, client)
    table.join("Beto")
    if saved_by_an_earlier_release:
        (file,) = ana.folder.glob("player-*.json")
        file.write_text(json.dumps({**json.loads(file.read_text()), "secret": None}))
    laptop, arbiter = (Player(server.url, tmp_path / name) for name in ("laptop", "arbiter"))
    log_in(laptop, f"{server.url}/#/me?token={ana.run_in_process('player', 'token').split()[-1]}")
    for device, typed in ((laptop, "shuffle\nquit"), (ana, "shuffle\nquit"), (laptop, "resign")):
        device.run("play", "--table", table.id, typed=typed)
    sent = 3 + saved_by_an_earlier_release
    assert f"{sent} of the {sent} commands from Ana" in arbiter.run_in_process("audit", table.id)
