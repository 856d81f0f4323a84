import pytest

from tests.faults.setups import BehindOneAddress, BehindSentinel, InCluster
from tests.faults.storm import storm

SEED = 1


def has_lost(report):
    return any(problem.startswith("lost:") for problem in report.problems)


def test_a_kill_loses_moves_on_a_redis_without_persistence(tmp_path):
    havoc = BehindOneAddress("--appendonly", "no", TAPETE_ALLOW_UNSAFE_REDIS="on")
    assert has_lost(storm(havoc, tmp_path, rounds=1, seed=SEED, only="kill_redis"))


@pytest.mark.parametrize("setup", [BehindSentinel, InCluster])
def test_failovers_lose_nothing_with_default_settings(setup, tmp_path):
    report = storm(setup(), tmp_path, rounds=1, seed=SEED, only="failover")
    assert (report.problems, report.faults.total()) == ([], 8)
    assert report.retries["503"]


@pytest.mark.parametrize("setup", [BehindSentinel, InCluster])
def test_failovers_to_a_lagging_replica_lose_moves_if_writes_do_not_wait(setup, tmp_path):
    havoc = setup(TAPETE_WAIT_REPLICAS=0)
    assert has_lost(storm(havoc, tmp_path, rounds=2, seed=SEED, only="with_lag"))


def test_interrupted_rebuilds_imports_and_erasures_leave_everything_in_agreement(tmp_path):
    """It takes three rounds for each command to get both signals."""
    report = storm(BehindOneAddress(), tmp_path, rounds=3, seed=SEED, only="interrupt")
    assert (report.problems, report.faults.total()) == ([], 13)
