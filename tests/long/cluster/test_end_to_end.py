"""The end-to-end tests, unchanged. Here their server runs on a Cluster."""

from tests.slow.e2e.test_races import *  # noqa: F403
from tests.slow.e2e.test_whole_games import *  # noqa: F403
