from tests.slow.faults import test_failover
from tests.support.replicas import Pair


def test_play_resumes_after_a_failover_when_the_queue_shares_the_pool(tmp_path):
    with Pair(tmp_path) as pair:
        test_failover.test_play_resumes_after_a_failover_behind_one_address(tmp_path, pair, "")
