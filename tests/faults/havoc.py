"""A real server, and the faults that can be done to it."""

import os
import signal
import subprocess
from contextlib import ExitStack, contextmanager
from random import Random
from urllib.parse import unquote, urlsplit

from service.clock import now
from service.store.redis.connection import RedisClient, Script
from service.store.redis.heartbeats import Heartbeats
from service.store.redis.queues import Queues
from tests.support.relays import Relay
from tests.support.servers import RedisServer, Server, wait_until


class Havoc:
    """Clients reach `tapete serve` through one relay, and it reaches Redis through another.

    Each fault returns once whatever it killed is at work again. `outages` holds the stretches, in
    milliseconds, in which a process that a bot needs was missing.
    """

    def __init__(self, folder, *redis_config):
        self._folder = folder
        self._redis = RedisServer(folder / "redis", *redis_config)
        self.redis_client = RedisClient(self._redis.url)
        self.outages = []
        self.jobs_lost = 0

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self._redis)
            self._to_redis = stack.enter_context(Relay(unquote(urlsplit(self._redis.url).path)))
            env = {"REDIS_URL": f"redis://127.0.0.1:{self._to_redis.port}"}
            env |= {"TAPETE_AUDITS_PER_MINUTE": 100_000, "TAPETE_LOG_LEVEL": "warning"}
            self.server = stack.enter_context(Server(self._folder / "data", env))
            self._to_api = stack.enter_context(Relay(self.server.port))
            self.url = f"http://127.0.0.1:{self._to_api.port}"
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        return self._stack.__exit__(*error)

    def kill_api_master(self):
        with self._replacing("api"):
            self.server.kill_child("api")

    def kill_api_worker(self):
        oldest = subprocess.check_output(["pgrep", "-o", "-P", str(self.server.pid("api"))])
        with self._replacing("api"):
            os.kill(int(oldest), signal.SIGKILL)

    def kill_follower(self):
        with self._replacing("feed"):
            self.server.kill_child("feed")

    def kill_job_worker(self):
        with self._replacing("jobs"):
            self.server.kill_child("jobs-1")

    def kill_redis(self):
        killed_at = now()
        self._redis.kill()
        self._redis.start()
        self.outages.append((killed_at, now()))

    def kill_serve(self):
        with self._replacing("api", "feed", "jobs"):
            self.server.kill()
            self.server.start()

    def drop_answer_to_client(self):
        self._to_api.drop_an_answer(b"POST /v1/tables")

    def drop_answer_from_redis(self):
        self._to_redis.drop_an_answer(Script("append").sha.encode())

    def flush_scripts(self):
        self.redis_client.redis.script_flush()

    def empty_queue(self):
        """At a moment when a job is waiting in it."""
        key = Queues(self.redis_client).by_name["bots"].key
        self.jobs_lost += wait_until(
            lambda: self.redis_client.redis.pipeline().llen(key).delete(key).execute()[0]
        )

    @contextmanager
    def _replacing(self, *roles):
        heartbeats, began = Heartbeats(self.redis_client), now()
        # Or a process that is still getting over the last fault could pass for the new one.
        wait_until(
            lambda: all((p := heartbeats.heartbeat(role)) and p.last > began for role in roles)
        )
        killed_at = now()
        yield
        wait_until(
            lambda: all((p := heartbeats.heartbeat(role)) and p.since > killed_at for role in roles)
        )
        if needed := [heartbeats.heartbeat(role).since for role in roles if role != "api"]:
            self.outages.append((killed_at, max(needed)))


FAULTS = (
    Havoc.kill_api_master,
    Havoc.kill_api_worker,
    Havoc.kill_follower,
    Havoc.kill_job_worker,
    Havoc.kill_redis,
    Havoc.kill_serve,
    Havoc.drop_answer_to_client,
    Havoc.drop_answer_from_redis,
    Havoc.flush_scripts,
    Havoc.empty_queue,
)


def schedule(rounds, seed):
    """Every kind of fault once a round, each with the seconds of calm before it."""
    chance = Random(seed)
    for _ in range(rounds):
        for fault in chance.sample(FAULTS, len(FAULTS)):
            yield chance.uniform(0, 0.5), fault
