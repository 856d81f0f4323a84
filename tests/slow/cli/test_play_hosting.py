"""`tapete play` as a player, as a host, and at a rematch."""

import json
import re

import httpx
import pytest

from tests.slow.cli.players import Opponent, Player, get, open_table, proxy
from tests.support.cli import run
from tests.support.client import ok
from tests.support.servers import wait_until


@pytest.fixture
def ana(server, tmp_path):
    return Player(server.url, tmp_path / "ana")


@pytest.fixture
def beto(server, tmp_path):
    return Player(server.url, tmp_path / "beto")


def sign_up(person, name):
    return re.search(r"player (\w+)\.", person.run_in_process("player", "new", name))[1]


def log_in(person, token, status=0):
    env = {name: person.env[name] for name in ("TAPETE_SERVER", "XDG_STATE_HOME")}
    return run("player", "login", typed=token, status=status, **env).output


def new_token(person):
    return re.search(r"player_\w+", person.run_in_process("player", "token"))[0]


def player_token(person):
    (file,) = person.folder.glob("player-*.json")
    return json.loads(file.read_text())["token"]


def invitation_in(output):
    return re.search(r"tapete (play .*--invitation \S+)", output)[1].split()


def test_a_player_gets_its_seat_back_on_a_device_that_has_only_a_token(server, ana, beto):
    output = ana.run_in_process("player", "new", "[red]李\u200d")
    output += ana.run("play", "brisca", typed="1\nquit")
    assert "You are [red]李\\u200d, player" in output
    assert get(server, ana.table)["seats"][0]["player"] in output
    assert {file.stat().st_mode & 0o777 for file in ana.folder.iterdir()} == {0o600}
    assert player_token(ana) not in output
    log_in(beto, new_token(ana))
    assert f"tapete play --table {ana.table}" in beto.run_in_process("player", "show")
    beto.run("play", "--table", ana.table, typed="resign")
    assert beto.sent == ["key", "resign"]
    assert re.search("ok +signatures", beto.run_in_process("audit", ana.table))
    assert "NOT proved" in ana.run_in_process("audit", ana.table, status=3)


def test_a_saved_player_is_never_replaced_by_another(ana, beto):
    sign_up(ana, "Ana")
    sign_up(beto, "Beto")
    token = player_token(ana)
    assert "already Ana" in ana.run_in_process("player", "new", "Eva", status=1)
    assert "already Ana" in log_in(ana, new_token(beto), status=1)
    assert "not a token" in log_in(ana, "ñ", status=1)
    assert "player's token" in log_in(ana, "player_0", status=1)
    assert player_token(ana) == token


def test_a_players_token_goes_to_no_other_server(server, ana):
    sign_up(ana, "Ana")
    with proxy(server, lambda _, answer: answer) as url:
        assert "no player" in ana.run_in_process("player", "show", "--server", url, status=1)


def test_a_token_that_is_refused_or_damaged_names_its_file(server, ana):
    sign_up(ana, "Ana")
    httpx.delete(f"{server.url}/v1/me", headers={"Authorization": f"Bearer {player_token(ana)}"})
    (file,) = ana.folder.iterdir()
    assert f"not accept the token in {file}" in ana.run_in_process("play", "truco", status=1)
    file.write_text("{")
    assert f"{file} is damaged" in ana.run_in_process("play", "truco", status=1)


@pytest.mark.parametrize("is_player", [False, True])
def test_a_private_table_is_joined_by_invitation_and_then_replayed(ana, beto, is_player):
    if is_player:
        sign_up(ana, "Ana")
        sign_up(beto, "Beto")
    output = ana.run("play", "brisca", "--private", "--friends", "1")
    for command in (["play", "--table"], ["replay"]):
        assert "no table" in beto.run_in_process(*command, ana.table, status=1)
    beto.run(*invitation_in(output), "--name", "Beto", typed="resign")
    assert bool(beto.saved["player"]) == is_player
    assert "Beto resigns" in ana.run_in_process("replay", ana.table)
    beto.run_in_process("audit", ana.table)
    table = ana.table
    assert "--invitation" in ana.run("play", "--table", table, "--rematch")
    assert "Your hand" in beto.run("play", "--table", table, "--rematch", typed="quit")


def test_a_host_frees_keeps_and_fills_seats(server, ana, beto):
    player = sign_up(beto, "Beto")
    ana.run("play", "escoba", "--friends", "2")
    Opponent(server.url, ana.table)
    typed = f"free\nfree 9\nbot 1\nfree 1\nkeep 1 {player}\nfree 1\nbot 1\nBOT 2 random\ncancel\nq"
    output = ana.run("play", "--table", ana.table, typed=typed)
    assert "! Type it as `free N`" in output
    assert "1 (kept)" in output
    assert output.count("\n! ") == 4
    view = get(server, ana.table)
    assert [seat["bot"] for seat in view["seats"]] == [None, "basic", "random"]
    assert view["status"] == "playing"
    assert ana.saved["host_token"] not in output


def test_only_the_host_cancels_and_it_may_do_so_in_spanish(server, ana, beto):
    assert "Eres el anfitrión" in ana.run("play", "escoba", "--friends", "2", "--lang", "es")
    assert "! Only the table's host" in beto.run("play", "--table", ana.table, typed="cancel")
    output = ana.run("play", "--table", ana.table, "--lang", "es", typed="cancelar")
    assert "La mesa fue cancelada" in output
    assert get(server, ana.table)["ending"] == "cancelled"


def test_a_guest_whose_seat_is_freed_is_told_and_can_be_invited_again(ana, beto):
    join = invitation_in(ana.run("play", "escoba", "--private", "--friends", "2"))
    with beto.at_a_terminal(*join) as terminal:
        terminal.expect("Waiting for players")
        ana.run("play", "--table", ana.table, typed="free 1")
        terminal.expect("no longer yours")
    assert not list(beto.folder.glob("*.seat-*"))
    beto.run(*join)
    ana.run("play", "--table", ana.table, typed="free 1")
    beto.run(*join, "--seat", "1")
    assert beto.sent == ["join"] * 3


def test_a_rated_table_keeps_a_seat_for_a_player_and_takes_no_guest(server, ana, beto):
    sign_up(ana, "Ana")
    ana.run("play", "brisca", "--rated", "--keep", sign_up(beto, "Beto"))
    join = ["play", "--table", ana.table]
    assert "makes you a guest" in beto.run_in_process(*join, "--name", "Eva", status=1)
    wait_until(lambda: "kept for you" in beto.run_in_process("player", "show"))
    assert "rated" in beto.run(*join, typed="resign")
    wait_until(lambda: "won 1 of 1" in ana.run_in_process("player", "show"))


def test_a_player_declines_a_kept_seat_but_never_one_that_it_took(server, ana):
    player = sign_up(ana, "Ana")
    table = open_table(server, "brisca", reserved={"1": player})
    assert "declined" in ana.run_in_process("play", "--table", table, "--decline")
    assert get(server, table)["kept"] == []
    headers = {"Authorization": f"Bearer {player_token(ana)}"}
    table = open_table(server, "brisca", reserved={"1": player})
    ok(httpx.post(f"{server.url}/v1/tables/{table}/seats", json={}, headers=headers))
    assert "No seat is being" in ana.run_in_process("play", "--table", table, "--decline", status=1)
    assert get(server, table)["seats"][1]["name"] == "Ana"


def test_a_pipe_is_not_asked_about_a_rematch_and_has_a_flag_for_it(server, ana):
    table = open_table(server, "brisca")
    Opponent(server.url, table)
    join = ["play", "--table", table]
    assert "no seat" in ana.run_in_process(*join, "--rematch", status=1)
    assert "Type `rematch`" not in ana.run(*join, typed="resign\nrematch\n")
    assert "Nobody has asked" in ana.run_in_process(*join, "--decline", status=1)
    assert "You are the host" in ana.run(*join, "--rematch")
    ana.run(*join, "--rematch", typed="bot 0\nquit")
    assert get(server, get(server, table)["rematch"])["status"] == "playing"


@pytest.mark.parametrize("answer", ["rematch", "decline", ""])
def test_a_rematch_is_offered_and_answered_at_the_terminal(server, ana, beto, answer):
    sign_up(beto, "Beto")
    join = ["play", "--table", table := open_table(server, "brisca")]
    with ana.at_a_terminal(*join) as asker, beto.at_a_terminal(*join) as other:
        for terminal in (asker, other):
            terminal.expect("Your hand")
        asker.type("resign\n")
        for terminal in (asker, other):
            terminal.expect("to play again")
        asker.type("rematch\n")
        asker.expect("You are the host")
        other.expect("A rematch is on offer")
        other.type(f"{answer}\n")
        if answer == "rematch":
            asker.expect("Your hand")
            other.expect("Your hand")
            return
        assert other.process.wait(20) == 0
        assert other.echoes
    assert bool(get(server, get(server, table)["rematch"])["kept"]) == (answer == "")


def test_a_game_against_bots_ends_the_command_at_a_terminal_too(ana):
    with ana.at_a_terminal("play", "brisca") as terminal:
        terminal.expect("Your turn")
        terminal.type("resign\n")
        terminal.expect("--rematch")
        assert terminal.process.wait(20) == 0


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("truco --rated", 1, "tapete player new NAME"),
        ("truco --keep nobody", 1, "a player's id"),
        ("truco --seats 2 --keep a --keep b", 1, "no room"),
        ("truco --rematch", 2, "--rematch needs --table"),
        (f"--table {'0' * 24} --private", 2, "--private is for a new table"),
        (f"--table {'0' * 24} --rematch --decline", 2, "do not go together"),
        (f"--table {'0' * 24} --invitation ñ", 2, "not an invitation"),
    ],
)
def test_bad_arguments_name_their_cause(ana, arguments, status, cause):
    assert cause in ana.run_in_process("play", *arguments.split(), status=status)
