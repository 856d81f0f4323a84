"""`tapete player`: renaming, shutting out, recovery, erasure, blocks and bans."""

import re

import pytest

from tests.slow.cli.players import Player
from tests.support.cli import run
from tests.support.client import Client, Viewer, ok
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import wait_until


@pytest.fixture
def laptop(server, tmp_path):
    return Player(server.url, tmp_path / "laptop")


@pytest.fixture
def phone(server, tmp_path):
    return Player(server.url, tmp_path / "phone")


def player(device, *arguments, **more):
    env = {name: device.env[name] for name in ("TAPETE_SERVER", "XDG_STATE_HOME")}
    return run("player", *arguments, **env, **more).output


def code_in(output):
    return re.search(r"(\w{6}-){5}\w{6}", output)[0]


def test_a_device_learns_that_it_was_renamed_shut_out_or_erased(laptop, phone):
    code = code_in(player(laptop, "new", "Ana"))
    player(phone, "login", typed=player(laptop, "token").split()[-1])
    assert "You are Anita" in player(laptop, "rename", " Anita ")
    assert "Your name is now Anita" in player(phone, "show")
    own, other = (line.split()[0] for line in player(laptop, "devices").splitlines())
    assert "player logout" in player(laptop, "revoke", own, status=1)
    player(laptop, "revoke", other)
    assert "Anita was signed out" in player(phone, "show", status=1)

    assert "six groups" in player(phone, "recover", typed=code[1:], status=1)
    assert code_in(player(phone, "recover", typed=code.lower())) != code
    assert "has been used" in player(laptop, "recover", typed=code, status=1)
    assert "Nothing was changed" in player(phone, "erase", typed="no", status=1)
    assert "has been erased" in player(phone, "erase", typed="yes")
    assert not [*phone.folder.iterdir()]
    assert "has been erased" in player(laptop, "new", "Eva", status=1)
    player(laptop, "logout")
    assert "You are Eva" in player(laptop, "new", "Eva")


def test_shutting_the_others_out_signs_each_seat_over_to_a_new_key(server, laptop, phone):
    player(laptop, "new", "Ana")
    player(phone, "login", typed=player(laptop, "token").split()[-1])
    laptop.run("play", "brisca", typed="quit")
    wait_until(lambda: laptop.table in player(phone, "show"))
    with Client(server.url) as client:
        table = Viewer(client, laptop.table)
        before = table.view()["keys"][0]
        assert "Devices shut out: 1" in player(phone, "revoke", "--others")
        assert table.view()["keys"][0] not in (before, None)
        phone.run("play", "--table", laptop.table, typed="resign")
        report = ok(client.post("/v1/audits", content=table.get("/case").content))
    assert (report["valid"], report["unproved"]) == (True, [])


def test_a_player_blocks_and_the_operator_bans(laptop, phone):
    player(laptop, "new", "Ana")
    beto = re.search(r"player (\w+)\.", player(phone, "new", "Beto"))[1]
    assert "blocked Beto" in player(laptop, "block", beto)
    assert "no player" in player(laptop, "block", "..", status=1)
    assert "blocked nobody" in player(laptop, "unblock", beto)
    assert "TAPETE_ADMIN_TOKEN" in player(laptop, "ban", beto, status=1)
    player(laptop, "ban", beto, TAPETE_ADMIN_TOKEN=ADMIN_TOKEN)
    assert "has banned Beto" in phone.run_in_process("play", "truco", status=1)
    player(laptop, "unban", beto, TAPETE_ADMIN_TOKEN=ADMIN_TOKEN)
    assert "You are Beto" in player(phone, "show")
