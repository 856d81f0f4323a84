"""Whether each role is at work and since when, and the tables that cannot be read."""

import os
import threading
import time
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Literal

from domain.model import Model
from service import logs
from service.errors import REDIS_ERRORS, CorruptTableError, Full, RefusedError, Unavailable, is_full
from service.ops.redis_checks import redis_mistake, require_fit_redis
from service.store.redis.heartbeats import BEAT_MS, HEARTBEAT_LIFE_MS, Heartbeat, Role
from service.wiring import Service

# A longer silence than this counts as time during which the service was down.
BREAK_MS = 2500
WORKER_ROLES: tuple[Role, ...] = ("feed", "jobs")


class Health(Model):
    status: Literal["ok"] = "ok"


def readiness(service: Service) -> Health:
    require_fit_redis(service)
    service.queues.redis.ping()
    if service.is_store_full:
        raise RefusedError(Full.NOT_READY())
    if missing := [role for role in WORKER_ROLES if not _is_at_work(service, role)]:
        raise RefusedError(Unavailable.NOT_READY(roles=missing))
    return Health()


def _is_at_work(service: Service, role: Role) -> bool:
    """A heartbeat from before this process started may be the last of a run that has ended."""
    heartbeat = service.heartbeats.heartbeat(role)
    # Its key expires by Redis's clock, which may have been set back.
    earliest = max(service.up_since, service.now() - HEARTBEAT_LIFE_MS)
    return heartbeat is not None and heartbeat.last >= earliest


def start_heartbeat(
    service: Service, role: Role, beating: AbstractContextManager[object] | None = None
) -> None:
    """Does nothing if this process has one already. `beating` is held except between beats."""
    if service.heartbeat_pid != os.getpid():
        service.heartbeat_pid = os.getpid()
        with suppress(*REDIS_ERRORS):  # The first beat that gets through does it too.
            _agreed_time(service)
        service.up_since = service.now() + 1
        arguments = service, role, beating or nullcontext()
        threading.Thread(target=_beat_forever, args=arguments, daemon=True).start()


def _agreed_time(service: Service) -> int:
    """A process that starts after the wall clock was set back must go on from the others' time."""
    service.clock.advance_to(service.heartbeats.latest_time())
    return service.now()


def _beat_forever(service: Service, role: Role, beating: AbstractContextManager[object]) -> None:
    heartbeat: Heartbeat | None = None
    has_checked = False
    with beating:
        if role == "api" and (mistake := redis_mistake(service.settings)):
            logs.warning(mistake)
    while True:
        with beating:
            try:
                heartbeat = _beat(service, role, heartbeat)
                if not has_checked and role == "api":
                    for risk in service.redis_client.risks():
                        logs.warning("Redis may lose acknowledged moves", because=risk)
                has_checked, service.is_store_full = True, False
            except REDIS_ERRORS as error:
                heartbeat, service.is_store_full = None, is_full(error)
        time.sleep(BEAT_MS / 1000)


def _beat(service: Service, role: Role, previous: Heartbeat | None) -> Heartbeat:
    service.heartbeats.add_counts(service.counts)  # First: a full Redis refuses the beat.
    now = _agreed_time(service)
    is_unbroken = previous and now - previous.last <= BREAK_MS
    heartbeat = Heartbeat(previous.since if previous and is_unbroken else now, now)
    service.heartbeats.beat(role, heartbeat)
    return heartbeat


def set_aside(service: Service, corruption: CorruptTableError) -> None:
    table_id, problem = corruption.table_id, corruption.problem
    with suppress(*REDIS_ERRORS):  # It will be found again, the next time that it is read.
        if service.indexes.set_aside(table_id, problem):
            logs.warning("A table was set aside", table=table_id, problem=problem)
