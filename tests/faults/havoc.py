"""A real server, and the faults that can be done to it."""

import os
import signal
import subprocess
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import partial
from inspect import getmembers
from itertools import cycle
from random import Random

from service.clock import now
from service.store.entries import EVENTS
from service.store.redis.heartbeats import Heartbeats
from service.store.redis.queues import Queues
from service.store.redis.streams import Streams
from tests.faults.commands import Commands
from tests.faults.erasures import Erasures
from tests.faults.insisting import Insisting
from tests.faults.receiver import receiving
from tests.fixtures.make import FIXTURES
from tests.support.client import Client, at_once
from tests.support.relays import Relay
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
    """Clients reach `tapete serve` through a relay. Each primary of its Redis has a replica.

    Each fault returns once whatever it killed is at work again. `outages` holds the stretches, in
    milliseconds, in which a process that a bot needs was missing. `own_tables` are those that the
    faults themselves opened and ended.
    """

    def __init__(self, *redis_config, **env):
        self._redis_config, self._env = redis_config, env
        self.outages, self.own_tables = [], []
        self.jobs_lost = 0
        self._is_sockets_turn = cycle((False, True))

    @contextmanager
    def running(self, folder, seed):
        with ExitStack() as stack:
            redis_env, chance = self._start_redis(stack, folder), Random(seed)
            self.webhook = stack.enter_context(receiving())
            env = {"TAPETE_AUDITS_PER_MINUTE": 100_000, "TAPETE_LOG_LEVEL": "warning"}
            self.database = stack.enter_context(self.database_kind(folder))
            self._wall = WallClock(folder)
            env |= {"TAPETE_DATABASE_URL": self.database.url, "TAPETE_ARCHIVE_AFTER_SECONDS": 0}
            env |= {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN} | self._wall.env
            # A seeded draw writes to a file, which would fail while the disk is full.
            env |= {"SEED_FOLDER": ""}
            env |= self.webhook.env | redis_env | self._env
            self.server = stack.enter_context(Server(folder / "data", env))
            self._to_api = stack.enter_context(Relay(self.server.port))
            self.url = f"http://127.0.0.1:{self._to_api.port}"
            self._insist = Insisting(stack.enter_context(Client(self.server.url)))
            self.commands = Commands(self.server, folder, chance)
            self.erasures = Erasures(self._insist, self._open, chance)
            self._signals = defaultdict(lambda: cycle((signal.SIGKILL, signal.SIGINT)))
            yield

    def _start_redis(self, stack, folder):
        """Return the server's settings for it. `redis_client` and `queue_client` then reach it."""
        raise NotImplementedError

    @classmethod
    def faults(cls):
        return [each for _, each in getmembers(cls) if hasattr(each, "times")]

    @fault(times=1)
    def kill_api_master(self):
        with self._replacing("api"):
            self.server.kill_child("api")

    @fault(times=1)
    def kill_api_worker(self):
        oldest = self._api_worker()
        with self._replacing("api"):
            os.kill(oldest, signal.SIGKILL)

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
        if next(self._is_sockets_turn):
            self._to_api.drop_an_answer(b'"type":"done"', is_in_answer=True)
        else:
            self._to_api.drop_an_answer(b"POST /v1/tables")

    @fault(times=3)
    def flush_scripts(self):
        self.redis_client.redis.script_flush()

    @fault(times=3)
    def empty_queue(self):
        """At a moment when a job is waiting in it."""
        key = Queues(self.queue_client).by_name["bots"].key
        self.jobs_lost += wait_until(
            lambda: self.queue_client.redis.pipeline().llen(key).delete(key).execute()[0]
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
        began, primaries = now(), self.redis_client.primaries()
        for redis in primaries:
            redis.config_set("maxmemory", 1)
        time.sleep(TROUBLE_SECONDS)
        for redis in primaries:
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
        at_once([partial(self._insist.post, "/v1/audits", content=RECORD.read_bytes())] * BURST)

    @fault(times=1)
    def interrupt_rebuild(self):
        self.commands.interrupt_rebuild(next(self._signals["rebuild"]))

    @fault(times=1, every=2)
    def interrupt_import(self):
        self.commands.interrupt_import(next(self._signals["import"]))

    @fault(times=1, every=2)
    def interrupt_restore(self):
        self.commands.interrupt_restore(next(self._signals["restore"]))

    @fault(times=1)
    def interrupt_erasure_in_api(self):
        erase, oldest = self.erasures.seat_next(), self._api_worker()
        with self._replacing("api"):
            erase(partial(os.kill, oldest, signal.SIGKILL))

    @fault(times=1)
    def interrupt_erasure_in_follower(self):
        erase = self.erasures.seat_next()
        with self._replacing("feed"):
            erase(partial(self.server.kill_child, "feed"))

    def _api_worker(self):
        return int(subprocess.check_output(["pgrep", "-o", "-P", str(self.server.pid("api"))]))

    def _end_a_table_during(self, trouble):
        table_id = self._open()
        with trouble(self.server):
            self._close(table_id)
            time.sleep(TROUBLE_SECONDS)

    def _open(self, **terms):
        table_id = self._insist.post("/v1/tables", json={"game": "brisca", "seats": 2} | terms)[
            "id"
        ]
        self.own_tables.append(table_id)
        return table_id

    def _close(self, table_id):
        self._insist.post(f"/v1/admin/tables/{table_id}/closing", token=ADMIN_TOKEN)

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


def schedule(faults, rounds, seed):
    """The faults of every round, each with the seconds of calm before it."""
    chance, faults = Random(seed), [each for each in faults for _ in range(each.times)]
    for number in range(rounds):
        due = [each for each in faults if number % each.every == 0]
        for each in chance.sample(due, len(due)):
            yield chance.uniform(0, 0.3), each
