"""The ways in which a server reaches a Redis that has replicas, each with its own faults."""

import time
from contextlib import contextmanager, nullcontext

from service.clock import now
from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script
from tests.faults.databases import Postgresql, Sqlite
from tests.faults.havoc import TROUBLE_SECONDS, Havoc, fault
from tests.support.cluster import Node, ReplicatedCluster
from tests.support.relays import Relay
from tests.support.replicas import Pair, Sentinel
from tests.support.servers import wait_until

# Redis gives up a manual failover after 5 seconds.
ELECTION_SECONDS = 6


@contextmanager
def lagging(replica):
    """Cut the replica off while play goes on. A frozen one would catch up from its socket."""
    replica.redis.config_set("masterauth", "not the primary's")
    replica.redis.client_kill_filter(_type="master")
    time.sleep(TROUBLE_SECONDS)
    try:
        yield
    finally:
        replica.redis.config_set("masterauth", "")


class OnPair(Havoc):
    def _start_pair(self, stack, folder):
        self._pair = stack.enter_context(Pair(folder, *self._redis_config))
        members = (self._pair.primary, self._pair.replica)
        self._clients = {member: RedisClient(member.url, wait_replicas=0) for member in members}

    @property
    def redis_client(self):
        return self._clients[self._pair.primary]

    queue_client = redis_client


class BehindOneAddress(OnPair):
    """A relay stands for a name in DNS, or a managed endpoint."""

    database_kind = Sqlite

    def _start_redis(self, stack, folder):
        self._start_pair(stack, folder)
        self._to_redis = stack.enter_context(Relay(self._pair.primary.port))
        return {"REDIS_URL": f"redis://127.0.0.1:{self._to_redis.port}"}

    @fault(times=2)
    def kill_redis(self):
        killed_at = now()
        self._pair.primary.kill()
        self._pair.primary.start()
        wait_until(self._pair.is_in_step)
        self.outages.append((killed_at, now()))

    @fault(times=3)
    def drop_answer_from_redis(self):
        self._to_redis.drop_an_answer(Script("append").sha.encode())

    @fault(times=3)
    def plain_failover(self):
        self._pair.fail_over()
        self._to_redis.target = self._pair.primary.port
        wait_until(self._pair.is_in_step)


class Failovers(Havoc):
    """Each is planned or by SIGKILL, to a replica that is in step or has been cut off."""

    database_kind = Postgresql

    @fault(times=2)
    def planned_failover(self):
        self._change_primary(kills=False, lags=False)

    @fault(times=2)
    def planned_failover_with_lag(self):
        self._change_primary(kills=False, lags=True)

    @fault(times=2)
    def failover_by_kill(self):
        self._change_primary(kills=True, lags=False)

    @fault(times=2)
    def failover_by_kill_with_lag(self):
        self._change_primary(kills=True, lags=True)

    def _change_primary(self, **how):
        # Only under load does it prove anything, so play must have resumed since the last fault.
        with self.redis_client.pubsub() as moves:
            moves.subscribe(keys.WAKE_CHANNEL)
            for _ in range(10):
                wait_until(lambda: moves.get_message(timeout=1))
        began = now()
        self._fail_over(**how)
        self.outages.append((began, now()))

    def _fail_over(self, *, kills, lags):
        """Return once the old primary is in step as a replica."""
        raise NotImplementedError


class BehindSentinel(OnPair, Failovers):
    def _start_redis(self, stack, folder):
        self._start_pair(stack, folder)
        self._sentinel = stack.enter_context(Sentinel(folder / "sentinel", self._pair))
        return {"REDIS_URL": self._sentinel.url}

    def _fail_over(self, *, kills, lags):
        change = self._sentinel.kill_primary if kills else self._sentinel.fail_over
        change(lagging(self._pair.replica) if lags else nullcontext())


class InCluster(Failovers):
    def _start_redis(self, stack, folder):
        self._cluster = stack.enter_context(ReplicatedCluster(folder))
        self.queue_client = RedisClient(self._cluster.queue.url, wait_replicas=0)
        self._connect()
        return self._cluster.settings

    def _connect(self):
        url = self._cluster.settings["REDIS_URL"]
        self.redis_client = RedisClient(url, is_cluster=True, wait_replicas=0)

    def _fail_over(self, *, kills, lags):
        wait_until(self._cluster.is_settled)
        busiest = max(self._cluster.pairs, key=lambda p: len(p[0].redis.keys(keys.EVERY_STREAM)))
        replica, primary = sorted(busiest, key=Node.is_primary)
        with lagging(replica) if lags else nullcontext():
            if kills:
                primary.kill()
                wait_until(replica.is_primary)
            else:
                # Without FORCE, the replica would wait until it had caught up.
                wait_until(lambda: _is_elected(replica, *["FORCE"] * lags))
        if kills:
            primary.start()
        wait_until(self._cluster.is_settled)
        self.redis_client.close()
        self._connect()


def _is_elected(replica, *options):
    replica.cluster("FAILOVER", *options)
    give_up = time.monotonic() + ELECTION_SECONDS
    wait_until(lambda: replica.is_primary() or time.monotonic() > give_up)
    return replica.is_primary()


SETUPS = {"address": BehindOneAddress, "sentinel": BehindSentinel, "cluster": InCluster}
