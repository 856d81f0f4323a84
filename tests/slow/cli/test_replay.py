"""`tapete replay` of a table on a server."""

import re

import pytest

from tests.slow.cli.players import Player, get, open_table
from tests.support.servers import wait_until


@pytest.fixture
def ana(server, tmp_path):
    return Player(server.url, tmp_path / "ana")


@pytest.fixture(scope="module")
def ended(server):
    """A game of two rounds."""
    table = open_table(server, "escoba", bots={"0": "basic", "1": "basic"}, options={"rounds": 2})
    wait_until(lambda: get(server, table)["status"] == "finished")
    return table


def dealt_to(transcript):
    return set(re.findall(r"^ +(.+) gets ", transcript, re.MULTILINE))


def test_a_transcript_has_every_round_deal_move_and_point_and_the_result(server, ana, ended):
    output = ana.run_in_process("replay", ended)
    moves = get(server, ended, "/moves?names=true")["moves"]
    numbered = [(str(number), move["sentence"]) for number, move in enumerate(moves, start=1)]
    assert re.findall(r"^ *(\d+)\. (.*)", output, re.MULTILINE) == numbered
    assert re.findall(r"^Round (\d)", output, re.MULTILINE) == ["1", "2"]
    for each in get(server, ended, "/rounds?names=true")["rounds"]:
        assert all(point["sentence"] in output for point in each["points"])
    for seat, hand in enumerate(get(server, ended, "/replay/1?seat=all")["state"]["hands"]):
        assert f"Bot {seat + 1} gets {' '.join(hand)}" in output
    assert output.endswith("Scores: Bot 1: {}, Bot 2: {}\n".format(*get(server, ended)["scores"]))


def test_an_ended_table_can_be_seen_from_one_seat_in_spanish(ana, ended):
    output = ana.run_in_process("replay", ended, "--seat", "1", "--lang", "es")
    assert set(re.findall(r"(Bot \d) recibe", output)) == {"Bot 2"}
    assert "Mano 2: reparte" in output


def test_a_game_in_play_shows_ones_own_cards_and_a_spectator_none(server, ana, tmp_path):
    ana.run("play", "brisca", typed="1\n")
    assert dealt_to(ana.run_in_process("replay", ana.table)) == {"Guest"}
    watched = Player(server.url, tmp_path / "other").run_in_process("replay", ana.table)
    assert "Guest plays" in watched
    assert dealt_to(watched) == set()
    for seat in ("1", "all"):
        assert "only from your own seat" in ana.run_in_process(
            "replay", ana.table, "--seat", seat, status=1
        )


def test_a_terminal_steps_forward_back_and_to_a_move_or_a_round(ana, ended):
    with ana.at_a_terminal("replay", ended) as terminal:
        terminal.expect(r"La Escoba, house rules, round 1[\s\S]*move 0 of 72 > ")
        for typed, shown, move in [
            ("p", "! The moves run from 0", 0),
            ("", r" 1\. Bot", 1),
            ("20", r" 20\. Bot", 20),
            ("P", r" 19\. Bot", 19),
            ("r 2", "house rules, round 2", 36),
            ("r 3", "! Rounds dealt at this table: 2", 36),
            ("what", "! Enter or n: next", 36),
            ("e", "The game (goes to|is a draw)", 72),
        ]:
            terminal.type(typed + "\n")
            terminal.expect(rf"{shown}[\s\S]*move {move} of 72 > ")
        terminal.type("q\n")
        assert terminal.process.wait(20) == 0


def test_a_terminal_gets_the_transcript_when_it_asks(ana, ended):
    with ana.at_a_terminal("replay", ended, "--transcript") as terminal:
        terminal.expect("Scores: ")
        assert terminal.process.wait(20) == 0


def test_bad_arguments_name_their_cause(ana, ended):
    assert "There is no table" in ana.run_in_process("replay", "0" * 24, status=1)
    assert "There is no seat 5" in ana.run_in_process("replay", ended, "--seat", "5", status=1)
    assert "neither a seat's number" in ana.run_in_process(
        "replay", ended, "--seat", "me", status=2
    )
