"""`tapete play` with its moves piped in."""

import json
import re
import socket
import subprocess

import httpx
import pytest

from cli.files.receipts import find_receipts
from tests.slow.cli.players import ALWAYS_FIRST_MOVE, Opponent, Player, get, open_table, proxy
from tests.slow.cli.relay import relay
from tests.support.cli import run
from tests.support.servers import TAPETE

SHORT_GAMES = {
    "brisca": ["--option", "target=1"],
    "truco": ["--option", "target=1", "--seats", "4"],
    "escoba": ["--seats", "3"],
    "dedo_cagado": ["--bot-delay", "0", "--option", "discard=automatic"],
}


@pytest.fixture
def ana(server, tmp_path):
    return Player(server.url, tmp_path / "ana")


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_piped_numbers_play_a_game_to_its_end_with_a_receipt_for_each_move(server, ana, game):
    output = ana.run("play", game, *SHORT_GAMES[game], typed=ALWAYS_FIRST_MOVE)
    assert get(server, ana.table)["status"] == "finished"
    assert f"tapete replay {ana.table}" in output
    assert "\x1b" not in output
    moves = get(server, ana.table, "/moves?limit=1000")["moves"]
    own = [move["action"] for move in moves if move["seat"] == 0]
    assert [receipt["sent"] for receipt in ana.receipts[1:]] == own


def test_a_player_joins_with_entropy_and_keeps_token_and_receipts_private(server, ana, monkeypatch):
    output = ana.run("play", "brisca", "--name", " Ana ")
    (joined,) = ana.receipts
    assert joined["commitment"] == get(server, ana.table)["commitment"]
    assert joined["sent"]["name"] == "Ana"
    assert re.fullmatch("[0-9a-f]{64}", joined["sent"]["entropy"])
    assert [file.stat().st_mode & 0o777 for file in ana.folder.iterdir()] == [0o600, 0o600]
    assert ana.saved["token"] not in output
    assert ana.saved["seed"] not in output
    monkeypatch.setenv("XDG_STATE_HOME", ana.env["XDG_STATE_HOME"])
    assert find_receipts(ana.table) == [ana.folder / f"{ana.table}.receipts.jsonl"]
    assert find_receipts("0" * 24) == []
    assert find_receipts(f"../tapete/{ana.table}") == []


def test_a_resumed_seat_is_asked_again_after_a_refusal_and_plays_a_bare_card(ana):
    output = ana.run("play", "brisca", "--rules", "traditional")
    assert f"tapete play --table {ana.table} --seat 0" in output
    card = re.search(r"Your hand +\[(\w+)]", output)[1]
    typed = f"9o\n77\ndance\nhelp\n  {card.upper()} \r\n{card}\nresign"
    output = ana.run("play", "--table", ana.table, typed=typed)
    assert "! You do not hold the 9 of oros" in output
    assert "! Pick a number from 1 to 3" in output
    assert "! 'dance' is not a move" in output
    assert "give up your seat for good" in output
    assert ana.sent == ["join", "play", "resign"]
    assert ana.receipts[1]["sent"]["card"] == card


def test_moves_are_signed_and_refusals_kept_for_the_audit(server, ana):
    # A piped card waits for its turn, so no bot overtakes the resignation.
    ana.run("play", "brisca", "--rules", "traditional", typed="1\n9o\nresign")
    notices = (ana.folder / f"{ana.table}.notices.jsonl").read_text().splitlines()
    assert [json.loads(notice)["code"] for notice in notices] == ["card_not_held"]
    audit = ("audit", ana.table, "--json", "--server", server.url)
    report = json.loads(run(*audit, XDG_STATE_HOME=ana.folder.parent).stdout)
    assert [check["name"] for check in report["checks"][5:]] == [
        "receipts",
        "signatures",
        "notices",
        "case",
        "disputes",
    ]
    assert {check["ok"] for check in report["checks"]} == {True}
    assert len(get(server, ana.table, "/case")["signatures"]) == 2


def test_a_move_that_another_event_overtakes_is_signed_again(server, ana):
    table = open_table(server, "dedo_cagado")
    Opponent(server.url, table)
    views, notices = [], ana.folder / f"{table}.notices.jsonl"

    def stale_until_refused(request, answer):
        if request.url.path.endswith(table) and answer.json()["seat"] == 1 and not notices.exists():
            views.append(answer)
            return views[0]
        return answer

    # The second shuffle is signed for the table as it was before the first.
    with proxy(server, stale_until_refused) as url:
        for _ in range(2):
            ana.run("play", "--table", table, "--server", url, typed="shuffle\nquit")
    assert ana.sent == ["join", "shuffle", "shuffle"]
    assert "table_moved" in notices.read_text()


def test_spanish_covers_the_table_the_sentences_and_the_refusals(ana):
    output = ana.run("play", "brisca", "--lang", "es", typed="9o\nsalir\n")
    for words in ("Tu mano", "Invitado ocupa el asiento 0", "No tienes el 9 de oros", "Vuelve con"):
        assert words in output


def test_a_friend_on_the_same_account_takes_the_open_seat_by_name(server, ana):
    output = ana.run("play", "truco", "--seats", "4", "--friends", "1", "--name", "Ana")
    table = re.search(r"tapete play --table (\w+) .*--name NAME", output)[1]
    assert f"{server.url}/table-{table}\n" in output
    ana.run("play", "--table", table, "--name", "Beto", typed="quit")
    view = get(server, table)
    assert [seat["name"] for seat in view["seats"]] == ["Ana", "Beto", "Bot", "Bot"]
    assert (view["status"], view["listed"]) == ("playing", False)
    assert "choose one with --seat" in ana.run_in_process("play", "--table", table, status=1)
    assert re.search(r"1 Beto .* you", ana.run("play", "--table", table, "--seat", "1"))


def test_leaving_hands_the_seat_to_a_bot_and_forgets_its_token(server, ana):
    ana.run("play", "escoba", typed="leave")
    assert ana.sent == ["join", "leave"]
    assert get(server, ana.receipts[0]["table"])["seats"][0]["bot"] == "basic"
    assert not list(ana.folder.glob("*.seat-*"))


def test_a_strangers_name_stays_text(server, ana):
    table, name = open_table(server, "brisca"), "[red]:x:{0}[/b]李\u200d"
    Opponent(server.url, table, name)
    output = ana.run("play", "--table", table)
    assert "[red]:x:{0}[/b]李\\u200d takes seat 0" in output
    assert re.search(r"0 \[red]:x:\{0}\[/b]李\\u200d +0", output)


def test_commands_go_by_the_socket_and_one_whose_answer_is_lost_is_made_once(server, ana):
    with relay(server, cut_at=b'"type":"done"') as wire:
        output = ana.run("play", "brisca", "--server", wire.url, typed="1\nresign\n")
    assert wire.routes.count("GET socket") == 2
    assert not {"GET stream", "GET events", "POST actions", "POST resignation"} & {*wire.routes}
    assert not any(ana.saved["token"] in target for _, target in wire.requests)
    assert ana.sent == ["join", "play", "resign"]
    assert [move["seat"] for move in get(server, ana.table, "/moves")["moves"]].count(0) == 1
    assert (output.count("Guest takes seat 0"), output.count("Guest plays")) == (1, 1)


def test_with_no_socket_a_command_whose_answer_is_lost_is_made_once(server, ana):
    keys = []

    def lose_then_refuse_then_answer(request, answer):
        if request.method != "POST":
            return answer
        keys.append(key := request.headers["Idempotency-Key"])
        return [None, httpx.Response(503), answer][keys.count(key) - 1]

    with proxy(server, lose_then_refuse_then_answer) as url:
        output = ana.run("play", "brisca", "--server", url, typed="1\n")
        ana.run("play", "--table", ana.table, "--server", url, typed="resign\n")
    assert "Trying again" in output
    assert (len(keys), len(set(keys))) == (12, 4)
    assert ana.sent == ["join", "play", "resign"]
    assert [move["seat"] for move in get(server, ana.table, "/moves")["moves"]].count(0) == 1


@pytest.mark.parametrize(
    ("field", "lie"),
    [
        ("sent", {"type": "fold"}),
        ("commitment", "0" * 64),
        ("seat", 1),
        ("hash", "0" * 64),
        ("key_id", "0"),
    ],
)
def test_a_wrong_receipt_stops_the_game_and_is_saved(server, ana, field, lie):
    def falsify(request, answer):
        if not request.url.path.endswith("/actions"):
            return answer
        view = answer.json()
        return httpx.Response(200, json=view | {"receipt": view["receipt"] | {field: lie}})

    with proxy(server, falsify) as url:
        output = ana.run("play", "brisca", "--server", url, typed="1\n1\n", status=1)
    is_forged = field in ("hash", "key_id")
    said = "not signed by any of its keys" if is_forged else f"has {field} as"
    assert said in " ".join(output.split())
    (kept,) = ana.folder.glob("*.receipts.jsonl" if is_forged else "*.doubted.jsonl")
    assert json.loads(kept.read_text().splitlines()[-1])[field] == lie
    assert len(ana.receipts) == 1 + is_forged


def test_with_no_server_it_says_how_to_start_one(ana):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        output = ana.run_in_process("play", "brisca", "--server", address, status=1)
    assert f"Nothing answers at http://{address}. Start a server with `tapete serve`" in output


def test_another_kind_of_server_is_named_as_such(server, ana):
    with proxy(server, lambda *_: httpx.Response(200, text="<html>")) as url:
        output = ana.run_in_process("play", "truco", "--server", url, status=1)
    assert "not a Tapete server" in output


def test_a_token_goes_to_no_server_but_its_own(server, ana):
    ana.run("play", "brisca")
    (file,) = ana.folder.glob("*.seat-0.json")
    file.write_text(file.read_text().replace(server.url, "https://cards.example"))
    output = ana.run_in_process("play", "--table", ana.table, status=1)
    assert "taken at https://cards.example" in output


def test_no_table_is_joined_if_its_token_could_not_be_saved(server, ana):
    table = open_table(server, "brisca")
    ana.folder.parent.write_text("a file")
    assert "cannot be kept in" in ana.run_in_process("play", "--table", table, status=1)
    assert get(server, table)["seq"] == 1


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("", 2, "Name a game"),
        ("poker", 1, "the choices are dedo_cagado"),
        ("truco --seats 3", 1, "it takes 2, 4, 6"),
        ("truco --option target", 2, "K=V"),
        ("truco --bots genius", 1, "random, basic, expert"),
        ("truco --bots \udcff", 1, "no character"),
        ("truco --friends 6", 1, "no room"),
        ("truco --turn-seconds nan", 1, "must be a number"),
        ("truco --server ftp://127.0.0.1", 2, "not an address"),
        ("--table ../keys", 1, "not a table's id"),
        (f"--table {'0' * 24} --seats 2", 2, "--seats is for a new table"),
    ],
)
def test_bad_arguments_name_their_cause(ana, arguments, status, cause):
    assert cause in ana.run_in_process("play", *arguments.split(), status=status)


def test_neither_command_imports_the_server(ana):
    def profiled(*arguments):
        env = ana.env | {"PYTHONPROFILEIMPORTTIME": "1"}
        options = {"input": "", "stderr": subprocess.STDOUT, "encoding": "utf-8", "timeout": 100}
        return subprocess.check_output([TAPETE, *arguments], env=env, **options)

    output = profiled("play", "truco") + profiled("replay", ana.table)
    assert "Traceback" not in output
    imported = set(re.findall(r"\| +(\w+)[\w.]*$", output, re.MULTILINE))
    assert "httpx" in imported
    assert not imported & {"flask", "redis", "rq"}
