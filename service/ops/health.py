"""Whether each role is at work and since when."""

import os
import signal
import threading
import time
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from typing import Literal

from domain.model import Model, added
from service import logs
from service.clock import SteadyClock
from service.errors import REDIS_ERRORS, Full, RefusedError, Unavailable, is_full
from service.ops.probe import Probe
from service.ops.redis_checks import missing_rights, redis_config_error, require_durable
from service.settings import Settings, SettingsError
from service.store.pairing import Pairing
from service.store.redis.connection import RedisClient
from service.store.redis.heartbeats import (
    BEAT_MS,
    HEARTBEAT_LIFE_MS,
    Counts,
    Heartbeat,
    Heartbeats,
    Role,
)
from service.store.redis.presence import Presence
from service.store.redis.queues import Queues

# A longer silence than this counts as time during which the service was down.
BREAK_MS = 2500
WORKER_ROLES: tuple[Role, ...] = ("feed", "jobs")


class Health(Model):
    status: Literal["ok"] = "ok"


class Readiness(Health):
    database: Literal["down"] | None = added(None, "Only while it is down. Games go on without it.")


@dataclass
class Monitor:
    settings: Settings
    clock: SteadyClock
    redis_client: RedisClient
    database: Pairing
    queues: Queues
    heartbeats: Heartbeats
    counts: Counts
    presence: Presence
    # When this process took up its role.
    up_since: int = 0
    heartbeat_pid: int = 0
    # Redis refused this process's last heartbeat for want of memory.
    is_store_full: bool = False

    def __post_init__(self) -> None:
        self._database_probe = Probe(lambda: self.database.required().database.identity())

    def is_database_down(self) -> bool:
        return bool(self.settings.database_url) and self._database_probe.answer() is None

    def readiness(self) -> Readiness:
        if rights := missing_rights(self.redis_client, self.queues.client):
            raise RefusedError(Unavailable.MISSING_RIGHTS(rights=" ".join(rights)))
        self.redis_client.wait_for_replicas()
        self.queues.client.redis.ping()
        if self.is_store_full:
            raise RefusedError(Full.NOT_READY())
        if missing := [role for role in WORKER_ROLES if not self._is_at_work(role)]:
            raise RefusedError(Unavailable.NOT_READY(roles=missing))
        return Readiness(database="down" if self.is_database_down() else None)

    def _is_at_work(self, role: Role) -> bool:
        """A heartbeat from before this process started may be the last of a run that has ended."""
        heartbeat = self.heartbeats.heartbeat(role)
        # Its key expires by Redis's clock, which may have been set back.
        earliest = max(self.up_since, self.clock.now() - HEARTBEAT_LIFE_MS)
        return heartbeat is not None and heartbeat.last >= earliest

    def start_heartbeat(
        self, role: Role, beating: AbstractContextManager[object] | None = None
    ) -> None:
        """Start this process's heartbeat, once. `beating` is held except between beats."""
        if self.heartbeat_pid != os.getpid():
            self.heartbeat_pid = os.getpid()
            with suppress(*REDIS_ERRORS):  # The first beat that gets through does it too.
                self._agreed_time()
            self.up_since = self.clock.now() + 1
            arguments = role, beating or nullcontext()
            threading.Thread(target=self._beat_forever, args=arguments, daemon=True).start()

    def _agreed_time(self) -> int:
        """Go on from the other processes' time, in case the wall clock has been set back."""
        self.clock.advance_to(self.heartbeats.latest_time())
        return self.clock.now()

    def _beat_forever(self, role: Role, beating: AbstractContextManager[object]) -> None:
        heartbeat: Heartbeat | None = None
        has_checked = False
        with beating:
            if role == "api" and (problem := redis_config_error(self.settings)):
                logs.warning(problem)
        while True:
            with beating:
                try:
                    heartbeat = self._beat(role, heartbeat)
                    if not has_checked:
                        self._stop_unless_durable()
                    has_checked, self.is_store_full = True, False
                except REDIS_ERRORS as error:
                    heartbeat, self.is_store_full = None, is_full(error)
            time.sleep(BEAT_MS / 1000)

    def _stop_unless_durable(self) -> None:
        """Redis may have been down when this process started, and so have escaped its check."""
        try:
            if not require_durable(self.settings, self.redis_client):
                logs.warning("Redis forbids CONFIG. See to it that it has `appendfsync always`")
        except SettingsError as unsafe:
            logs.warning(str(unsafe))
            os.kill(os.getpid(), signal.SIGTERM)

    def _beat(self, role: Role, previous: Heartbeat | None) -> Heartbeat:
        self.heartbeats.add_counts(self.counts)  # A full Redis refuses the beat, but not these.
        # A wait for a replica is an outage, except in a Cluster, where it stops only some tables.
        if role == "api" and not self.redis_client.is_cluster:
            self.redis_client.wait_for_replicas()
        now = self._agreed_time()
        is_unbroken = previous and now - previous.last <= BREAK_MS
        heartbeat = Heartbeat(previous.since if previous and is_unbroken else now, now)
        self.heartbeats.beat(role, heartbeat)
        self.redis_client.note_replicas()
        # In a Cluster, one node that is down must not count as an outage of this process.
        with suppress(*REDIS_ERRORS):
            self.presence.send()
        return heartbeat
