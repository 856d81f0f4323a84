"""Every game with all cards up, at every number of seats."""

import pytest

from domain.games import GAMES
from tests.slow.web.test_replay import assert_hands_are_readable


@pytest.mark.parametrize("game", GAMES)
def test_every_hand_is_readable_at_every_number_of_seats(new_user, client, game):
    user = new_user(locale="es-ES")
    for seats in GAMES[game].seat_counts:
        assert_hands_are_readable(user, client, game, seats)
