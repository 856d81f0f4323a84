"""`tapete play` at a terminal, where the table moves while a person types."""

import signal

import pytest

from cli.terminal.menu import REACTION_SECONDS, BadPick, Menu, parse_line
from domain.games import GAMES
from tests.slow.cli.players import Opponent, Player, get, open_table
from tests.support.tables import MemoryTable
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
    wall.set(90)
    ana.env |= wall.env
    table = open_table(server, "brisca", turn_seconds=60, bots={"1": "basic"})
    with ana.at_a_terminal("play", "--table", table) as terminal:
        terminal.expect(r"5\d s >")


def test_a_seat_that_a_bot_holds_can_be_taken_back(server, ana):
    table = open_table(server, "brisca", turn_seconds=0.5, bot_delay=0.2, bots={"1": "basic"})
    with ana.at_a_terminal("play", "--table", table) as terminal:
        terminal.expect(r"Your turn, until \d\d:\d\d:\d\d")
        terminal.expect(r"Guest plays .* \(played by the clock\)")
        terminal.expect("A bot is holding your seat")
        terminal.type("back\n")
        terminal.expect("Guest is back")
    assert ana.sent == ["join", "resume"]


@pytest.mark.parametrize("key", ["Ctrl-C", pytest.param("Ctrl-D", marks=pytest.mark.slow)])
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


@pytest.fixture
def views():
    """Seat 1's lists before and after seat 0 draws one of its 5s."""
    table = MemoryTable("dedo_cagado").dealt("1b 2o", "5o 5c 6o 6c 2c")
    return table.view(1), table.play("0 draw 0").view(1)


def menu_after(views, is_expected):
    menu = Menu()
    menu.show(views[0], 0, is_expected=True)
    menu.show(views[1], 10, is_expected=is_expected)
    return menu


def test_a_number_is_refused_until_the_player_has_had_time_to_see_the_new_list(views):
    menu = menu_after(views, is_expected=False)
    assert menu.pick(1, started_at=10 + REACTION_SECONDS / 2) == BadPick.LIST_CHANGED()
    assert menu.pick(1, started_at=10 + REACTION_SECONDS).short() == "discard 6o 6c"


def test_a_list_that_answers_ones_own_move_counts_at_once_but_not_for_keys_typed_ahead(views):
    menu = menu_after(views, is_expected=True)
    assert menu.pick(1, started_at=10.01).short() == "discard 6o 6c"
    menu.line_handled(11)
    assert menu.pick(1, started_at=9.99) == BadPick.LIST_CHANGED()


def test_a_number_that_means_the_same_in_both_lists_stands():
    table = MemoryTable("dedo_cagado").dealt("1b 2o", "5o 5c 6o 6c 2c")
    menu = menu_after((table.view(1), table.play("0 draw 4").view(1)), is_expected=False)
    assert menu.pick(1, started_at=9).short() == "discard 5o 5c"


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        ("brisca", " 7O ", "play 7o"),
        ("brisca", "Exchange   7o", "exchange 7o"),
        ("truco", "Real Envido", "call real_envido"),
        ("escoba", "6b take 5c, 4o", "play 6b take 4o 5c"),
        ("dedo_cagado", "5c 5o", "discard 5o 5c"),
    ],
)
def test_a_move_is_understood_however_it_is_typed(game, typed, move):
    assert parse_line(GAMES[game], typed).short() == move


def test_two_bare_numbers_move_no_card():
    assert parse_line(GAMES["dedo_cagado"], "1 2").code == "not_a_move"


@pytest.mark.parametrize("typed", ["el tres", "el ancho falso", "nothing"])
def test_no_sign_is_made_without_its_verb(typed):
    assert parse_line(GAMES["truco"], typed).code in ("not_a_move", "ambiguous")
