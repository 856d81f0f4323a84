import pytest

from tests.faults.crowd import GAMES
from tests.faults.havoc import FAULTS
from tests.faults.storm import storm

pytestmark = pytest.mark.slow

SEED = 1


def test_no_fault_loses_doubles_or_hangs_anything(tmp_path):
    report = storm(tmp_path, rounds=1, seed=SEED)
    assert report.problems == []
    assert (len(report.faults), set(report.tables)) == (len(FAULTS), set(GAMES))
    assert report.retries["dropped"]
    assert report.events_streamed
    assert report.bot_waits


def test_the_same_faults_lose_moves_on_a_redis_without_persistence(tmp_path):
    report = storm(tmp_path, rounds=1, seed=SEED, redis_config=("--appendonly", "no"))
    assert any(problem.startswith("lost:") for problem in report.problems)
