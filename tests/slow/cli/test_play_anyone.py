"""`tapete play --anyone`."""

import signal

from tests.slow.cli.players import Player
from tests.support.client import Client, Table, ok

TERMS = {"game": "escoba", "seats": 2, "rules": "traditional"}
COMMAND = "play", "escoba", "--anyone", "--rules", "traditional"


def matched_rival(client):
    path = "/v1/seeks/" + ok(client.post("/v1/seeks", json=TERMS))["id"]
    return path, ok(client.get(path, params={"wait": 30}))


def test_the_terminal_goes_back_to_the_queue_until_a_stranger_sits_down(server, tmp_path):
    ana = Player(server.url, tmp_path)
    with Client(server.url) as client, ana.at_a_terminal(*COMMAND, "--name", "Ana") as terminal:
        terminal.expect("Waiting, counting you: 1. The table needs 2")
        path, _ = matched_rival(client)
        terminal.expect("Table found")
        assert client.delete(path).is_success
        terminal.expect("first in line")
        _, seek = matched_rival(client)
        rival = Table(client, seek["table"]).join("Beto", invitation=seek["invitation"])
        view = rival.wait_for(lambda view: view["status"] == "playing")
        terminal.expect("Beto")
        assert {seat["name"] for seat in view["seats"]} == {"Ana", "Beto"}
        assert ana.table == view["id"]


def test_an_interruption_withdraws_the_seek(server, tmp_path):
    with Player(server.url, tmp_path).at_a_terminal(*COMMAND) as terminal:
        terminal.expect("Waiting, counting you: 1")
        terminal.process.send_signal(signal.SIGINT)
        terminal.expect("stopped looking")
    with Client(server.url) as client:
        seek = ok(client.post("/v1/seeks", json=TERMS))
        assert client.delete(f"/v1/seeks/{seek['id']}").is_success
    assert (seek["status"], seek["waiting"]) == ("waiting", 1)


def test_a_flag_that_a_seek_cannot_honour_is_refused(server, tmp_path):
    said = Player(server.url, tmp_path).run_in_process(*COMMAND, "--bots", "basic", status=2)
    assert "but not --bots" in said
