from tests.faults.havoc import BehindOneAddress, BehindSentinel
from tests.faults.storm import storm

SEED = 1


def has_lost(report):
    return any(problem.startswith("lost:") for problem in report.problems)


def test_a_kill_loses_moves_on_a_redis_without_persistence(tmp_path):
    havoc = BehindOneAddress("--appendonly", "no", TAPETE_ALLOW_UNSAFE_REDIS="on")
    assert has_lost(storm(havoc, tmp_path, rounds=1, seed=SEED, only="kill_redis"))


def test_sentinel_s_failovers_lose_nothing_if_writes_wait_for_the_replica(tmp_path):
    report = storm(BehindSentinel(), tmp_path, rounds=1, seed=SEED, only="failover")
    assert (report.problems, report.faults.total()) == ([], 4)
    assert report.retries["503"]


def test_sentinel_s_failovers_lose_moves_if_writes_do_not_wait(tmp_path):
    havoc = BehindSentinel(TAPETE_WAIT_REPLICAS=0)
    assert has_lost(storm(havoc, tmp_path, rounds=3, seed=SEED, only="planned_failover"))
