"""A larger crowd of seekers, and one whose Redis fails over."""

from tests.slow.faults.test_seekers import seek_in_a_crowd
from tests.support.cluster import Node, ReplicatedCluster
from tests.support.servers import RedisServer


def test_200_seekers_end_in_exactly_one_game_each_though_processes_are_killed(tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        seek_in_a_crowd(tmp_path, 200, redis.url)


def test_nobody_is_matched_twice_when_the_node_that_holds_the_seeks_is_killed(tmp_path):
    with ReplicatedCluster(tmp_path / "cluster") as cluster:

        def kill_their_primary():
            pair = next(each for each in cluster.pairs if each[0].redis.keys("*{seeks}:*"))
            max(pair, key=Node.is_primary).kill()

        settings = {"redis_cluster": True, "queue_url": cluster.queue.url}
        seek_in_a_crowd(tmp_path, 60, cluster.settings["REDIS_URL"], kill_their_primary, **settings)
