"""A real server, and the faults that can be done to it."""

import os
import secrets
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from inspect import getmembers
from random import Random

import httpx

from service.clock import now
from service.store.entries import EVENTS
from service.store.redis import keys
from service.store.redis.connection import RedisClient, Script
from service.store.redis.heartbeats import Heartbeats
from service.store.redis.queues import Queues
from service.store.redis.streams import Streams
from tests.faults.databases import Postgresql, Sqlite
from tests.fixtures.make import FIXTURES
from tests.support.client import Client, at_once, ok
from tests.support.relays import Relay
from tests.support.replicas import Pair, Sentinel
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import Server, wait_until
from tests.support.wall_clock import WallClock

BURST = 8
TROUBLE_SECONDS = 0.5
RECORD = FIXTURES / "1.0.0/records/brisca.traditional.json"


def fault(times, every=1):
    """Marks a method as a kind of fault, which comes so many times in one round of `every`.

    Those that wait for Python to start again take most of a run, so they come once.
    """

    def mark(method):
        method.times, method.every = times, every
        return method

    return mark


class Havoc:
    """Clients reach `tapete serve` through a relay. Its Redis has a replica.

    Each fault returns once whatever it killed is at work again. `outages` holds the stretches, in
    milliseconds, in which a process that a bot needs was missing, and `rewinds` those in which a
    move that was seen, but not acknowledged, may be undone. `own_tables` are those that the
    faults themselves opened and ended.
    """

    def __init__(self, *redis_config, **env):
        self._redis_config, self._env = redis_config, env
        self.outages, self.rewinds, self.own_tables = [], [], []
        self.jobs_lost = 0

    @contextmanager
    def running(self, folder):
        with ExitStack() as stack:
            self._pair = stack.enter_context(Pair(folder, *self._redis_config))
            members = (self._pair.primary, self._pair.replica)
            self._clients = {member: RedisClient(member.url) for member in members}
            env = {"TAPETE_AUDITS_PER_MINUTE": 100_000, "TAPETE_LOG_LEVEL": "warning"}
            self.database = stack.enter_context(self.database_kind(folder))
            self._wall = WallClock(folder)
            env |= {"TAPETE_DATABASE_URL": self.database.url, "TAPETE_ARCHIVE_AFTER_SECONDS": 0}
            env |= {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN} | self._wall.env
            # A seeded draw writes to a file, which would fail while the disk is full.
            env |= {"SEED_FOLDER": ""}
            env |= self._lead_to_redis(stack, folder) | self._env
            self.server = stack.enter_context(Server(folder / "data", env))
            self._to_api = stack.enter_context(Relay(self.server.port))
            self.url = f"http://127.0.0.1:{self._to_api.port}"
            self._client = stack.enter_context(Client(self.server.url))
            yield

    def _lead_to_redis(self, stack, folder):
        """Start whatever stands between the server and Redis, and return its settings."""
        raise NotImplementedError

    @property
    def redis_client(self):
        return self._clients[self._pair.primary]

    @classmethod
    def faults(cls):
        return [each for _, each in getmembers(cls) if hasattr(each, "times")]

    @fault(times=1)
    def kill_api_master(self):
        with self._replacing("api"):
            self.server.kill_child("api")

    @fault(times=1)
    def kill_api_worker(self):
        oldest = subprocess.check_output(["pgrep", "-o", "-P", str(self.server.pid("api"))])
        with self._replacing("api"):
            os.kill(int(oldest), signal.SIGKILL)

    @fault(times=1)
    def kill_follower(self):
        with self._replacing("feed"):
            self.server.kill_child("feed")

    @fault(times=1)
    def kill_job_worker(self):
        with self._replacing("jobs"):
            self.server.kill_child("jobs-1")

    @fault(times=1)
    def kill_serve(self):
        with self._replacing("api", "feed", "jobs"):
            self.server.kill()
            self.server.start()

    @fault(times=3)
    def drop_answer_to_client(self):
        self._to_api.drop_an_answer(b"POST /v1/tables")

    @fault(times=3)
    def flush_scripts(self):
        self.redis_client.redis.script_flush()

    @fault(times=3)
    def empty_queue(self):
        """At a moment when a job is waiting in it."""
        key = Queues(self.redis_client).by_name["bots"].key
        self.jobs_lost += wait_until(
            lambda: self.redis_client.redis.pipeline().llen(key).delete(key).execute()[0]
        )

    @fault(times=1, every=2)
    def kill_archiver(self):
        """Once it has moved one of a burst of tables, and has the others before it."""
        tables, streams = [self._open() for _ in range(BURST)], Streams(self.redis_client)
        with self._replacing("feed"):
            at_once([partial(self._close, each) for each in tables])
            wait_until(lambda: not all(streams.exists(EVENTS, each) for each in tables))
            self.server.kill_child("feed")

    @fault(times=1, every=2)
    def stop_database(self):
        self._end_a_table_during(self.database.stopped)

    @fault(times=1, every=2)
    def fill_disk(self):
        self._end_a_table_during(self.database.full)

    @fault(times=1)
    def fill_redis(self):
        began, redis = now(), self.redis_client.redis
        redis.config_set("maxmemory", 1)
        time.sleep(TROUBLE_SECONDS)
        redis.config_set("maxmemory", 0)
        self.outages.append((began, now()))

    @fault(times=1)
    def set_clock_back(self):
        self._wall.set(-600)
        time.sleep(TROUBLE_SECONDS)
        self._wall.set(0)

    @fault(times=1, every=2)
    def greedy_bot_tables(self):
        endless = {"bots": {0: "basic", 1: "basic"}, "bot_delay": 0, "options": {"target": 1000}}
        tables = at_once([partial(self._open, **endless)] * BURST)
        time.sleep(TROUBLE_SECONDS)
        at_once([partial(self._close, each) for each in tables])

    @fault(times=1)
    def greedy_audits(self):
        at_once([partial(self._post, "/v1/audits", content=RECORD.read_bytes())] * BURST)

    def _end_a_table_during(self, trouble):
        table_id = self._open()
        with trouble(self.server):
            self._close(table_id)
            time.sleep(TROUBLE_SECONDS)

    def _open(self, **terms):
        table_id = self._post("/v1/tables", json={"game": "brisca", "seats": 2} | terms)["id"]
        self.own_tables.append(table_id)
        return table_id

    def _close(self, table_id):
        self._post(f"/v1/admin/tables/{table_id}/closing", token=ADMIN_TOKEN)

    def _post(self, path, token=None, **body):
        headers = {"Idempotency-Key": secrets.token_hex(16)}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}

        def answered():
            with suppress(httpx.TransportError):
                answer = self._client.post(path, headers=headers, **body)
                return answer.status_code != 503 and answer

        return ok(wait_until(answered))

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


class BehindOneAddress(Havoc):
    """A relay stands for a name in DNS, or a managed endpoint. Writes wait for no replica."""

    database_kind = Sqlite

    def _lead_to_redis(self, stack, folder):
        self._to_redis = stack.enter_context(Relay(self._pair.primary.port))
        return {"REDIS_URL": f"redis://127.0.0.1:{self._to_redis.port}"}

    @fault(times=3)
    def kill_redis(self):
        killed_at = now()
        self._pair.primary.kill()
        self._pair.primary.start()
        self.outages.append((killed_at, now()))

    @fault(times=3)
    def drop_answer_from_redis(self):
        self._to_redis.drop_an_answer(Script("append").sha.encode())

    @fault(times=3)
    def plain_failover(self):
        self._pair.fail_over()
        self._to_redis.target = self._pair.primary.port


class BehindSentinel(Havoc):
    database_kind = Postgresql

    def _lead_to_redis(self, stack, folder):
        self._sentinel = stack.enter_context(Sentinel(folder / "sentinel", self._pair))
        return {"REDIS_URL": self._sentinel.url, "TAPETE_WAIT_REPLICAS": 1}

    @fault(times=2)
    def planned_failover(self):
        with self._changing_primary():
            self._sentinel.fail_over()

    @fault(times=2)
    def failover_by_kill(self):
        with self._changing_primary():
            self._sentinel.kill_primary()

    @contextmanager
    def _changing_primary(self):
        # Only under load does it prove anything, so play must have resumed since the last fault.
        with self.redis_client.pubsub() as moves:
            moves.subscribe(keys.WAKE_CHANNEL)
            for _ in range(10):
                wait_until(lambda: moves.get_message(timeout=1))
        began = now()
        yield
        self.outages.append((began, now()))
        self.rewinds.append((began, now()))


SETUPS = {"address": BehindOneAddress, "sentinel": BehindSentinel}


def schedule(faults, rounds, seed):
    """The faults of every round, each with the seconds of calm before it."""
    chance, faults = Random(seed), [each for each in faults for _ in range(each.times)]
    for number in range(rounds):
        due = [each for each in faults if number % each.every == 0]
        for each in chance.sample(due, len(due)):
            yield chance.uniform(0, 0.3), each
