"""`tapete audit` and `tapete replay`, of a table on a server or at a terminal."""

import json
import re

import httpx
import pytest

from cli.commands import audit as audit_command
from tests.quick.cli.test_audit import ESCAPE, RECORD, first
from tests.slow.cli.players import ALWAYS_FIRST_MOVE, Opponent, Player, get, open_table, proxy
from tests.support.cli import run


@pytest.fixture
def record():
    return json.loads(RECORD.read_bytes())


@pytest.fixture
def ended(server):
    table = open_table(server, "truco", options={"target": 1}, bots={"0": "basic", "1": "basic"})
    while (view := get(server, table))["status"] != "finished":
        get(server, table, f"?after={view['seq']}&wait=5")
    return table


def test_play_ends_with_the_one_command_that_audits_the_game_with_its_receipts(server, tmp_path):
    ana = Player(server.url, tmp_path)
    played = ana.run("play", "truco", "--option", "target=1", typed=ALWAYS_FIRST_MOVE)
    command = re.search(r"tapete (audit .*)", played)[1].split()
    count = len(ana.receipts)
    assert f"cover {count} of the {count} commands" in ana.run_in_process(*command)


def test_a_live_table_gets_the_servers_word_and_says_so(server):
    table = open_table(server, "brisca", bots={"1": "basic"})
    Opponent(server.url, table)
    report = run("audit", table, "--server", server.url).stdout
    assert "only the server's word" in report
    assert "The record holds" not in report


def test_a_server_is_trusted_for_nothing(server, ended, monkeypatch):
    def audited(rewrite, status):
        with proxy(server, lambda request, answer: rewrite(answer)) as url:
            return run("audit", ended, "--server", url, status=status).output

    def altered(answer):
        return httpx.Response(200, content=answer.content.replace(b'"target":1', b'"target":2'))

    assert "The record holds" in audited(lambda answer: answer, 0)
    assert "does NOT hold" in audited(altered, 1)
    assert "sent that of" in audited(lambda _: httpx.Response(200, content=RECORD.read_bytes()), 2)
    monkeypatch.setattr(audit_command, "MOST_RECORD_BYTES", 100)
    assert "larger than 100" in audited(lambda answer: answer, 2)


def test_a_table_that_cannot_be_fetched_is_not_said_to_fail(server):
    assert "There is no table" in run("audit", "0" * 24, "--server", server.url, status=2).stderr


@pytest.mark.parametrize("seat", ["all", "1"])
def test_a_file_replays_as_its_table_does(server, ended, seat):
    served = run("replay", ended, "--seat", seat, "--server", server.url).stdout
    record = json.dumps(get(server, ended, "/record"))
    assert run("replay", "-", "--seat", seat, typed=record).stdout == served


def test_a_file_is_stepped_through_and_its_names_stay_text(record, tmp_path):
    first(record, "seat_taken")["data"]["name"] = ESCAPE
    (tmp_path / "record").write_text(json.dumps(record))
    with Player("", tmp_path).at_a_terminal("replay", tmp_path / "record") as terminal:
        terminal.expect("Warning: this record fails its audit")
        terminal.expect(r"^[^\x1b\x07]*\[red\][^\x1b\x07]*move 0 of ")
        terminal.type("e\nq\n")
        terminal.expect(r"move (\d+) of \1 >")
        assert terminal.process.wait(20) == 0
