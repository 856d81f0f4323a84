"""The table as text, from tables in memory."""

import re

import pytest
from rich.cells import cell_len

from cli.terminal.drawing import table as drawings
from cli.terminal.drawing.base import DrawContext
from cli.terminal.drawing.screen import Screen
from cli.terminal.menu import draw_moves
from cli.terminal.play_help import help_lines
from domain.games import GAMES
from domain.language import LANGUAGES, Translator
from domain.table.commands import Join
from tests.support.duels import duelling
from tests.support.tables import MemoryTable


@pytest.fixture
def drawn(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def drawn(view, language="en"):
        screen = Screen()
        screen.draw(drawings.draw(DrawContext(view, language, is_player=True)))
        screen.draw(draw_moves(view.legal, Translator(language)))
        return capsys.readouterr().out

    return drawn


def views_through(table):
    """A seat's views of a game's start, of some moments in it, and of its end."""
    yield table.view(0)
    table.filled()
    while not table.state.closing:
        if len(table.commits) % 7 == 0:
            yield table.view(0)
        table.step()
    yield table.view(0)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_largest_table_fits_80_columns_with_the_whole_hand_and_list(drawn, game, language):
    options = {"target": 1} if "target" in GAMES[game].options.model_fields else {}
    table = MemoryTable(game, GAMES[game].seat_counts[-1], "traditional", options)
    table.do(Join(1, "名" * 40))
    for view in views_through(table):
        text = drawn(view, language)
        assert max(map(cell_len, text.splitlines())) <= 80
        assert all(f"[{card}]" in text for card in view.state.hand)
        assert all(f"{n}) {move.short()}" in text for n, move in enumerate(view.legal, start=1))


def test_brisca_shows_trumps_the_trick_and_whose_turn_it_is(drawn):
    table = MemoryTable("brisca").dealt("7o 1c 3e", "2o 4c 5e", face_up="6b", stock="1b")
    text = drawn(table.play("0 play 7o").view(1))
    assert re.search(r"Trumps +bastos \[6b]\n", text)
    assert re.search(r"On the table +Player 0 \[7o]\n", text)
    assert re.search(r"> 1 Player 1 +0 +3 +you, dealer\n", text)
    assert "Your turn" in text
    assert "Waiting for Player 1" in drawn(table.view(0))


def test_truco_shows_the_call_to_answer_and_ones_own_envido(drawn):
    table = MemoryTable("truco").dealt("7o 6o 4c", "3e 2e 12c").play("0 call falta_envido")
    text = drawn(table.view(1))
    assert re.search(r"To answer +falta envido \(Player 0\)\n", text)
    assert re.search(r"Envido count +25\n", text)


def test_escoba_shows_the_table_and_what_each_side_has_taken(drawn):
    table = MemoryTable("escoba").dealt("7o 1c 3e", "2o 4c 5e", face_up="7c 1o 6b 6e")
    text = drawn(table.play("0 play 7o take 7c 1o").view(1))
    assert "Player 0: cards 3, oros 2, 7s 2, escobas 0, [7o]" in text
    assert re.search(r"On the table +\[6b] \[6e]\n", text)


def test_dedo_cagado_shows_positions(drawn):
    text = drawn(MemoryTable("dedo_cagado").dealt("1b 2o", "5o 5c 2c").view(0))
    assert "0:[1b] 1:[2o]" in text
    assert "Player 0 from Player 1, at a position from 0 to 2" in text


def test_every_hand_is_drawn_for_one_who_sees_them_all(drawn):
    text = drawn(MemoryTable("truco").dealt("7o 6o 4c", "3e 2e 12c").view("all"))
    assert re.search(r"Player 0 +\[7o] \[6o] \[4c]\n +Player 1 +\[3e] \[2e] \[12c]\n", text)


def test_a_partners_signs_are_drawn_and_a_rivals_are_counted(drawn):
    table = MemoryTable("truco", 4, "traditional", {"signals": True}).filled()
    text = drawn(table.play("2 signal 1e", "1 signal two", "2 signal envido").view(0))
    assert re.search(
        r"Signs +Player 1 made a sign\n +Player 2 signed the ace of espadas, a good count", text
    )


def test_a_flor_is_counted_in_place_of_the_envido(drawn):
    table = MemoryTable("truco", 2, "traditional", {"flor": True}).dealt("7o 3o 2o", "3e 4e 12c")
    assert re.search(r"Flor count +32\n", drawn(table.view(0)))
    assert "Envido count" not in drawn(table.view(0)) + drawn(table.view(1))


def test_an_opening_escoba_is_drawn(drawn):
    table = MemoryTable("escoba", 2, "traditional").dealt("1o", "1b", face_up="2o 3c 4e 6b")
    assert re.search(r"Opening escoba +\[2o] \[3c] \[4e] \[6b]\n", drawn(table.view(None)))


def test_a_game_that_every_side_wins_is_a_draw(drawn):
    table = MemoryTable("escoba").dealt("1o", "1c").play("0 play 1o", "1 play 1c")
    assert "The game is a draw" in drawn(table.view(0))


def test_duels_are_drawn_with_what_each_paid_and_the_help_explains_them(drawn):
    view = duelling("0 fold").view(2)
    rows = (
        r"Duel 1 of 3 +Player 0 against Player 3 \(\+2\)\n +Duel 2 of 3 +Player 1 against Player 4"
    )
    assert re.search(rows, drawn(view))
    for shown, is_explained in ((view, True), (MemoryTable("truco").view(0), False)):
        lines = help_lines(GAMES["truco"], shown, Translator("es"))
        assert any("tres duelos" in text for _, text in lines) == is_explained


def test_a_game_with_no_drawing_of_its_own_shows_its_state_plainly(drawn, monkeypatch):
    monkeypatch.delitem(drawings.DRAWINGS, "brisca")
    table = MemoryTable("brisca").dealt("7o 1c 3e", "2o 4c 5e", face_up="6b", stock="1b")
    text = drawn(table.play("0 play 7o").view(1))
    for row in (r"Trump +6b", r"Stock size +2", r"Trick +\(seat 0 card 7o\)", r"Your hand +\[2o]"):
        assert re.search(row, text)


@pytest.mark.parametrize("game", GAMES)
def test_a_name_is_never_markup_or_an_escape(drawn, game):
    table = MemoryTable(game)
    table.do(Join(0, "\x1b[2J[/b]:x:\n"))
    table.filled().step()
    text = drawn(table.view("all"))
    assert "\x1b" not in text
    assert text.count("\\x1b[2J[/b]:x:\\n") >= 2


@pytest.mark.parametrize(
    ("ending", "winners", "forfeited", "line"),
    [
        ("abandoned", (1,), (0,), "The game goes to Player 1: forfeit by Player 0"),
        ("played_out", (), (0, 1), "Nobody wins: all forfeited"),
        ("annulled", (), (), "The game was annulled"),
        ("awarded", (1,), (), "The game goes to Player 1"),
    ],
)
def test_the_last_line_tells_of_a_forfeit_or_a_ruling(ending, winners, forfeited, line):
    ended = {"status": "abandoned", "ending": ending, "winners": winners, "forfeited": forfeited}
    view = MemoryTable("brisca").filled().view(None).model_copy(update=ended)
    assert drawings.status_line(DrawContext(view, "en", is_player=False)) == line
