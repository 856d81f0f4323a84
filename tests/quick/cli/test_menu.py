"""What a typed line means, and when a number still picks from the list."""

import pytest

from cli.terminal.menu import REACTION_SECONDS, BadPick, Menu, parse_line
from domain.games import GAMES
from tests.support.tables import MemoryTable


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
