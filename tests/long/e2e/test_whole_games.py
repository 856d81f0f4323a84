"""The sizes of table that the slow tier leaves out, and a rebuild with the server stopped."""

import pytest

from tests.slow.e2e import test_whole_games as slow

TABLES = [("dedo_cagado", 8), ("truco", 6), ("brisca", 2), ("escoba", 6)]

client = slow.client


@pytest.fixture(scope="module")
def played(site, client):
    return slow.played_before_a_restart(site, client, TABLES)


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_the_replay_at_each_step_is_the_view_that_was_given_live(played, game, seats):
    slow.test_the_replay_at_each_step_is_the_view_that_was_given_live(played, game, seats)


def test_a_rebuild_of_a_stopped_server_gives_the_same_views_and_listings(site, client, played):
    slow.test_a_rebuild_gives_the_same_views_and_listings(site, client, played, is_running=False)
