"""The long tier's whole games, unchanged. Here their server runs on a Cluster."""

from tests.long.e2e.test_whole_games import *  # noqa: F403
