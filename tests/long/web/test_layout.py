"""The tables that tests/slow/web/test_layout.py leaves out."""

import pytest

from tests.slow.web.stored_rounds import (
    assert_a_round_fits,
    assert_every_sign_fits,
    assert_moves_fit,
    make_every_sign,
    seat_long_names,
)

# People fill the tables where a bot could act out of turn.
TABLES = [
    ("truco", 2, [1], "house", {"target": 30}, "en-GB"),
    ("brisca", 2, [1], "traditional", {"target": 1}, "es-ES"),
    ("brisca", 6, range(1, 6), "house", {"target": 9}, "es-ES"),
    ("brisca", 6, range(1, 6), "traditional", {"target": 9}, "en-GB"),
    ("escoba", 2, [], "house", {"rounds": "open"}, "en-GB"),
    # Escoba's count is longest where each seat is a side.
    ("escoba", 6, range(1, 6), "house", {"rounds": 2, "scoring": "fournier"}, "es-ES"),
    ("dedo_cagado", 2, [], "house", {}, "es-ES"),
    ("dedo_cagado", 8, range(1, 8), "traditional", {}, "en-GB"),
]


@pytest.mark.parametrize(("game", "seats", "bots", "rules", "options", "locale"), TABLES)
def test_a_round_and_its_replay_fit_every_screen_and_are_counted_right(
    new_user, client, game, seats, bots, rules, options, locale
):
    table = client.open(game, seats, bots, rules=rules, options=options)
    assert_a_round_fits(new_user(locale=locale), seat_long_names(table), locale)


def test_a_round_with_flor_and_signs_fits_every_screen(new_user, client):
    options = {"flor": True, "signals": True, "target": 60}
    table = seat_long_names(client.open("truco", 6, rules="traditional", options=options))
    make_every_sign([table.players[2], table.players[3]])
    assert_a_round_fits(new_user(locale="es-AR"), table, "es-AR")


@pytest.mark.parametrize("seats", [4, 6])
def test_the_seats_fit_with_every_sign_made(new_user, client, seats):
    assert_every_sign_fits(new_user(locale="es-AR"), client, seats)


@pytest.mark.parametrize(("game", "seats"), [("brisca", 6), ("escoba", 6), ("dedo_cagado", 8)])
def test_the_end_of_a_round_fits_when_every_name_is_long(new_user, client, game, seats):
    table = seat_long_names(client.open(game, seats, rules="traditional"))
    table.play_out()
    assert_moves_fit(new_user(locale="es-ES"), table, table.moves(round=1)[-2 * seats :], "all")
