"""Whether each role is at work, and since when."""

import threading
import time
from typing import Literal

from domain.model import Model
from service import logs
from service.core import Service
from service.errors import OUTAGES, RefusedError, Unavailable
from service.store.vitals import Pulse, Role

BEAT_SECONDS = 0.5
# A longer silence than this counts as time during which the service was down.
BREAK_MS = 2500
WORKER_ROLES: tuple[Role, ...] = ("feed", "jobs")


class Health(Model):
    status: Literal["ok"] = "ok"


def readiness(service: Service) -> Health:
    service.queues.redis.ping()
    if missing := [role for role in WORKER_ROLES if not _is_at_work(service, role)]:
        raise RefusedError(Unavailable.NOT_READY(roles=missing))
    return Health()


def _is_at_work(service: Service, role: Role) -> bool:
    """A pulse from before this process started may be the last of a run that has ended."""
    pulse = service.vitals.pulse(role)
    return pulse is not None and pulse.last >= service.up_since


def start_pulse(service: Service, role: Role) -> None:
    service.up_since = service.now()
    threading.Thread(target=_pulse, args=(service, role), daemon=True).start()


def _pulse(service: Service, role: Role) -> None:
    pulse, has_checked = None, False
    while True:
        now = service.now()
        is_unbroken = pulse and now - pulse.last <= BREAK_MS
        pulse = Pulse(pulse.since if pulse and is_unbroken else now, now)
        try:
            service.vitals.beat(role, pulse)
            service.vitals.add_counts(service.counts)
            if not has_checked and role == "api":
                for risk in service.database.risks():
                    logs.warning("Redis may lose acknowledged moves", because=risk)
            has_checked = True
        except OUTAGES:
            pulse = None
        time.sleep(BEAT_SECONDS)
