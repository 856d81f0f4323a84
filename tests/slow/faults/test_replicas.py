"""With default settings, nothing is acknowledged or shown that a failover could undo."""

import signal
from functools import partial
from unittest.mock import patch

import pytest

from service.errors import REDIS_ERRORS
from service.store.redis import keys, replication
from tests.support.cluster import ReplicatedCluster
from tests.support.ports import free_ports
from tests.support.replicas import NAME, Member, Pair, Sentinel
from tests.support.rig import Rig
from tests.support.servers import wait_until


@pytest.fixture
def pair(tmp_path):
    with Pair(tmp_path) as pair:
        yield pair


def is_refused(call, missing="0 of 1"):
    with patch.object(replication, "WAIT_MS", 10), pytest.raises(REDIS_ERRORS, match=missing):
        call()
    return True


def once_in_step(call):
    """Wait out the errors with which a client learns that the primary has moved."""

    def attempt():
        try:
            return call()
        except REDIS_ERRORS:
            return None

    return wait_until(attempt)


def test_the_end_of_a_game_that_a_failover_undoes_was_shown_to_nobody(pair):
    rig = Rig(pair.primary.url, database_url=None)
    table_id, (player, _) = rig.start()
    before = rig.view(table_id)
    pair.replica.redis.replicaof("NO", "ONE")
    resign = partial(rig.service.seats.resign, player.caller, table_id)
    assert is_refused(resign)
    assert pair.primary.redis.xlen(keys.events(table_id)) == 4
    for service in (rig.service, rig.another_process()):
        assert is_refused(partial(rig.view, table_id, service=service))
        assert is_refused(partial(service.records.record_of, player.caller, table_id))
    assert is_refused(rig.follow)
    promoted = Rig(pair.replica.url)
    assert promoted.view(table_id) == before
    assert promoted.service.seats.resign(player.caller, table_id).status == "finished"


def test_a_replica_that_joins_is_waited_for_from_the_next_write(tmp_path, pair):
    rig = Rig(pair.primary.url)
    _, players = rig.start()
    mover = rig.to_move(players)
    action = mover.view().legal[0].model_dump(mode="json")
    with Member(tmp_path / "second", *free_ports(1)) as second:
        second.redis.replicaof("127.0.0.1", pair.primary.port)
        replicas = partial(pair.primary.redis.info, "replication")
        wait_until(lambda: replicas().get("slave1", {}).get("state") == "online")
        second.process.send_signal(signal.SIGSTOP)
        assert is_refused(partial(mover.act, action), "[01] of 2")
        second.kill()


def test_a_replica_that_is_cut_off_at_an_idle_time_is_missed_until_it_is_forgotten(pair):
    rig = Rig(pair.primary.url)
    rig.service.redis_client.note_replicas()
    pair.replica.kill()
    wait_until(lambda: not pair.primary.redis.info("replication")["connected_slaves"])
    assert is_refused(rig.create)
    assert 0 < pair.primary.redis.pttl(keys.REPLICATION_MARK) <= replication.FORGET_MS
    pair.primary.redis.pexpire(keys.REPLICATION_MARK, 0)
    assert rig.create()


def test_a_promoted_replica_that_restarts_does_not_wait_for_itself(pair):
    Rig(pair.primary.url).create()
    pair.primary.kill()
    pair.replica.redis.replicaof("NO", "ONE")
    Rig(pair.replica.url).service.redis_client.note_replicas()
    pair.replica.kill()
    pair.replica.start()
    assert Rig(pair.replica.url).create()


def test_the_api_has_no_heartbeat_while_play_waits_for_a_replica(pair):
    service = Rig(pair.primary.url).service
    last = service.monitor._beat("api", None)
    pair.replica.kill()
    assert is_refused(partial(service.monitor._beat, "api", last))
    assert service.heartbeats.heartbeat("api") in (last, None)


def test_a_replica_is_not_forgotten_while_the_sentinels_lack_a_quorum(tmp_path, pair):
    with Sentinel(tmp_path / "sentinel", pair) as sentinel:
        rig = Rig(sentinel.url)
        rig.create()
        pair.replica.kill()
        wait_until(lambda: not pair.primary.redis.info("replication")["connected_slaves"])
        for quorum, is_kept in ((1, False), (2, True)):
            sentinel.redis.sentinel_set(NAME, "quorum", quorum)
            pair.primary.redis.pexpire(keys.REPLICATION_MARK, 100_000)
            assert is_refused(rig.create)
            assert (pair.primary.redis.pttl(keys.REPLICATION_MARK) > 100_000) == is_kept


def test_a_cluster_loses_no_acknowledged_move_to_a_failover(tmp_path):
    with ReplicatedCluster(tmp_path) as cluster:
        url, queue = cluster.settings["REDIS_URL"], cluster.queue.url
        rig = Rig(url, redis_cluster=True, queue_url=queue)
        table_id, players = rig.start()
        acknowledged = rig.play(players, moves=2)[-1]
        mover, (primary, replica) = rig.to_move(players), cluster.pair_holding(table_id)
        move = partial(mover.act, mover.view().legal[0].model_dump(mode="json"), "once")
        replica.kill()
        assert is_refused(move)
        assert is_refused(partial(rig.view, table_id))
        primary.kill()
        replica.start()
        replica.cluster("FAILOVER", "TAKEOVER")
        assert once_in_step(partial(rig.view, table_id)).hash == acknowledged.hash
        assert once_in_step(move).turn == acknowledged.turn + 1
