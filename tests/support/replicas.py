"""A real primary and its replica on loopback, and a Sentinel to watch them."""

from contextlib import ExitStack, contextmanager, nullcontext, suppress

from redis import Redis, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.retry import Retry

from cli.server.redis_program import find_redis
from tests.support.ports import free_ports
from tests.support.servers import Background, RedisServer, wait_until

NAME = "games"


class Member(RedisServer):
    """It starts as a primary, also after a kill. `redis` reaches it by its Unix socket."""

    def __init__(self, folder, port, *config):
        self.port = port
        own = ("--bind", "127.0.0.1", "--port", str(port), "--repl-diskless-sync-delay", "0")
        super().__init__(folder, *own, *config)
        # Sentinel hangs up on a node's clients whenever it changes its role.
        retry = Retry(NoBackoff(), 2)
        self.redis = Redis.from_url(self.url, protocol=2, decode_responses=True, retry=retry)

    def is_primary(self):
        return self.redis.info("replication")["role"] == "master"


class Pair:
    def __init__(self, folder, *config):
        self.primary, self.replica = (
            Member(folder / f"node-{number}", port, *config)
            for number, port in enumerate(free_ports(2))
        )

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.primary)
            stack.enter_context(self.replica)
            self.attach()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        # At SIGTERM a primary waits for its replica, and a replica that has just synced refuses.
        self.primary.kill()
        self.replica.kill()
        return self._stack.__exit__(*error)

    def attach(self):
        self.replica.redis.replicaof("127.0.0.1", self.primary.port)
        wait_until(self.is_in_step)

    def is_in_step(self):
        link = self.replica.redis.info("replication").get("master_link_status")
        seen = self.primary.redis.info("replication").get("slave0", {})
        return link == "up" and seen.get("state") == "online"

    @contextmanager
    def parted(self):
        self.replica.redis.replicaof("NO", "ONE")
        try:
            yield
        finally:
            self.attach()

    def fail_over(self):
        """By Redis's own FAILOVER."""
        wait_until(self.is_in_step)
        self.primary.redis.execute_command("FAILOVER")
        self.await_promotion()

    def await_promotion(self):
        wait_until(self.replica.is_primary)
        self.primary, self.replica = self.replica, self.primary


class Sentinel(Background):
    """Its periods are cut short, so that a failover takes seconds. `config` is more lines."""

    def __init__(self, folder, pair, *config):
        self._pair = pair
        self.port, closed = free_ports(2)
        self.url = f"redis+sentinel://127.0.0.1:{closed},127.0.0.1:{self.port}/{NAME}"
        folder.mkdir(parents=True)
        lines = [
            f"bind 127.0.0.1\nport {self.port}\ndir {folder}",
            f"sentinel monitor {NAME} 127.0.0.1 {pair.primary.port} 1",
            f"sentinel down-after-milliseconds {NAME} 1000",
            f"sentinel failover-timeout {NAME} 5000",
        ]
        (folder / "sentinel.conf").write_text("\n".join([*lines, *config, ""]))
        super().__init__([find_redis(), folder / "sentinel.conf", "--sentinel"], folder / "log")
        self.redis = Redis("127.0.0.1", self.port, protocol=2, retry=Retry(NoBackoff(), 0))

    def is_ready(self):
        with suppress(RedisError):
            periods = ("INFO-PERIOD", 200, "PING-PERIOD", 500, "PUBLISH-PERIOD", 200)
            self.redis.execute_command("SENTINEL", "DEBUG", *periods, "TILT-PERIOD", 500)
            return self._is_settled()

    def fail_over(self, meanwhile=None):
        """`meanwhile` is a context that lasts until the replica has been promoted."""
        wait_until(self._is_settled)
        with meanwhile or nullcontext():
            wait_until(self._urge_failover)
            self._pair.await_promotion()
        wait_until(self._is_settled)

    def kill_primary(self, meanwhile=None):
        wait_until(self._is_settled)
        with meanwhile or nullcontext():
            self._pair.primary.kill()
            self._pair.await_promotion()
        self._pair.replica.start()
        wait_until(self._is_settled)

    def _urge_failover(self):
        """Return whether the replica is promoted. Sentinel gives up if its news of it is stale."""
        primary = self._primary()
        if (primary["port"], primary["flags"]) == (self._pair.primary.port, "master"):
            with suppress(ResponseError):
                self.redis.execute_command("SENTINEL", "FAILOVER", NAME)
        return self._pair.replica.is_primary()

    def _primary(self):
        return self.redis.sentinel_masters()[NAME]

    def _is_settled(self):
        primary, replicas = self._primary(), self.redis.sentinel_slaves(NAME)
        return (
            (primary["port"], primary["flags"]) == (self._pair.primary.port, "master")
            and [(r["flags"], r["master-link-status"]) for r in replicas] == [("slave", "ok")]
            and self._pair.is_in_step()
        )
