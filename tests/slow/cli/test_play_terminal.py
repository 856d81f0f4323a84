"""`tapete play` at a terminal, where the table moves while a person types."""

import signal

import pytest

from tests.slow.cli.players import Opponent, Player, get, open_table
from tests.slow.web.browser_user import operator
from tests.support.client import Client, Table, ok
from tests.support.endless_tables import closed_afterwards
from tests.support.wall_clock import WallClock


@pytest.fixture
def ana(server, tmp_path):
    return Player(server.url, tmp_path / "ana")


def test_dedo_cagado_lets_a_player_discard_move_and_shuffle_while_a_bot_waits(server, ana):
    ana.run("play", "dedo_cagado", "--seats", "3", "--bot-delay", "600", typed="quit")
    if get(server, ana.table)["to_act"] == [0]:
        ana.run("play", "--table", ana.table, typed="draw 0\nquit")
    with ana.at_a_terminal("play", "--table", ana.table) as terminal:
        terminal.expect(r"Waiting for Bot \d\s+1\) discard")
        for line, sentence in (("1", "discards"), ("MOVE 0  1", "moves"), ("shuffle", "shuffles")):
            terminal.type(line + "\n")
            terminal.expect(f"Guest {sentence}")
            terminal.expect("Waiting for Bot")
    assert ana.sent[-3:] == ["discard", "move", "shuffle"]


def test_the_bots_wait_for_a_players_pairs_until_they_are_kept(server, ana):
    # A hand of 18 cards always has a pair. The second draw cannot come before a bot's.
    ana.run("play", "dedo_cagado", "--bot-delay", "0.01", typed="draw 0\ndraw 0")
    assert ana.sent[-3:] == ["draw", "move", "draw"]
    with ana.at_a_terminal("play", "--table", ana.table) as terminal:
        terminal.expect("The bots are waiting for you")
        terminal.type("keep\n")
        terminal.expect("Your turn")
    assert ana.sent[-1] == "move"


def test_a_number_begun_before_the_list_changed_plays_nothing(server, ana):
    table = open_table(server, "dedo_cagado")
    opponent = Opponent(server.url, table)
    ana.run("play", "--table", table, typed="quit")
    if opponent.view()["to_act"] == [0]:
        opponent.act({"type": "draw", "position": 0})
    with ana.at_a_terminal("play", "--table", table) as terminal:
        terminal.expect("Your turn")
        terminal.type("1")
        terminal.expect("> 1")
        # From a second terminal, the same seat makes the very move that 1 stood for.
        ana.run("play", "--table", table, typed="1")
        terminal.expect("Guest discards")
        terminal.expect("> 1")
        terminal.type("\n")
        terminal.expect("The list changed")
        assert ana.sent == ["join", "discard"]
        terminal.type("1\n")
        terminal.expect("Guest discards")


def test_the_countdown_is_right_on_a_machine_whose_clock_is_fast(server, ana, tmp_path):
    wall = WallClock(tmp_path)
    wall.set(3600)
    ana.env |= wall.env
    table = open_table(server, "brisca", turn_seconds=599, bots={"1": "basic"})
    with closed_afterwards(server, table), ana.at_a_terminal("play", "--table", table) as terminal:
        terminal.expect(r"Your turn, until \d\d:\d\d:\d\d")
        terminal.expect(r"5\d\d s >")


def test_a_seat_that_a_bot_holds_can_be_taken_back(server, ana):
    terms = "--friends 1 --turn-seconds 0.1 --bot-delay 0.3 --option target=1000"
    with ana.at_a_terminal("play", "brisca", *terms.split()) as terminal:
        terminal.expect("Waiting for players")
        with closed_afterwards(server, ana.table):
            terminal.type("bot 1\n")
            terminal.expect(r"Guest plays .* \(played by the clock\)")
            terminal.expect("A bot is holding your seat")
            terminal.type("back\n")
            terminal.expect("Guest is back")
    assert ana.sent == ["join", "resume"]


@pytest.mark.parametrize("key", ["Ctrl-C", "Ctrl-D"])
def test_an_interruption_keeps_the_seat_and_restores_the_terminal(ana, key):
    with ana.at_a_terminal("play", "escoba") as terminal:
        terminal.expect("Your turn")
        terminal.type("hx\x7f\x1b[Aelp\n")
        terminal.expect("show this")
        assert not terminal.echoes
        terminal.process.send_signal(signal.SIGINT) if key == "Ctrl-C" else terminal.type("\x04")
        terminal.expect(f"tapete play --table {ana.table}")
        assert terminal.process.wait(20) == 0
        assert terminal.echoes


def test_a_player_hears_of_a_dispute_and_a_look_and_of_a_ruling_after_the_end(server, ana):
    with Client(server.url) as client:
        table = Table(client, open_table(server, "truco"))
        rival = table.join("Rival")
        with ana.at_a_terminal("play", "--table", table.id) as terminal:
            terminal.expect("round 1")
            ok(rival.post("/disputes", {"round": 1, "reason": "The deal"}))
            terminal.expect(r"\* Rival disputes round 1: the audit finds no fault")
            operator(client, "POST", f"tables/{table.id}/looks")
            terminal.expect(r"\* The operator looked at all the cards")
            ok(rival.post("/resignation"))
            terminal.expect("Type `rematch`")
            ruling = {"outcome": "upheld", "note": "Misdealt", "remedy": {"type": "annul"}}
            operator(client, "POST", f"tables/{table.id}/disputes/1/ruling", ruling)
            terminal.expect("is upheld. Misdealt")
            terminal.expect("The game was annulled, by the operator's ruling: Misdealt")
    replay = ana.run_in_process("replay", table.id)
    assert "The game was annulled, by the operator's ruling: Misdealt" in replay
    assert "goes to" not in replay
