"""The RQ jobs, and the worker that runs them."""

import time
from contextlib import suppress
from contextvars import ContextVar
from types import FrameType
from typing import Any

from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import JobTimeoutException
from rq.worker import WorkerStatus

from domain.table.state import Table
from service import logs
from service.audit.findings import attach_findings
from service.commands.requests import LEVELS
from service.errors import REDIS_ERRORS
from service.ops.health import start_heartbeat
from service.store.redis.queues import QueueName
from service.wiring import Service
from worker.bots.levels import prepare
from worker.turns import play_as_bot

OUTAGE_PAUSE_SECONDS = 0.25
JOB_SECONDS = 120
# How long RQ keeps the registration of a worker that was killed.
WORKER_TTL_SECONDS = 60

# A job's arguments are JSON, so it finds the service of the process that runs it here.
_service: ContextVar[Service] = ContextVar("service")


def queue_bot(service: Service, table: Table, seat: int, *, on_turn: bool) -> None:
    job_id = f"{table.id}-{seat}-{table.turn}-{'turn' if on_turn else 'aside'}"
    queue: QueueName = "experts" if table.seats[seat].bot == "expert" else "bots"
    service.queues.enqueue(queue, job_id, f"{__name__}.bot_job", table.id, seat, table.turn)


def bot_job(table_id: str, seat: int, turn: int) -> None:
    play_as_bot(_service.get(), table_id, seat, turn)


def queue_findings(service: Service, table_id: str, notes_so_far: int) -> None:
    job_id = f"{table_id}-findings-{notes_so_far}"
    service.queues.enqueue("findings", job_id, f"{__name__}.findings_job", table_id)


def findings_job(table_id: str) -> None:
    attach_findings(_service.get(), table_id)


class JobWorker(SimpleWorker):
    """It does not fork, so it keeps its cache of tables and its bots from job to job.

    It also leaves out RQ's records of states, executions and results. The timetable already
    recovers any job that is lost, and each of those writes would wait for a sync of the disk.
    """

    max_connection_wait_time = OUTAGE_PAUSE_SECONDS
    was_told_to_stop = False
    _next_heartbeat = 0.0

    def execute_job(self, job: Job, queue: Queue) -> None:
        self.set_state(WorkerStatus.BUSY)
        try:
            with self.death_penalty_class(JOB_SECONDS, JobTimeoutException):
                job.perform()
        except REDIS_ERRORS as outage:
            logs.warning("A job met an outage, and will be queued again", error=str(outage))
        except JobTimeoutException as error:
            # The alarm may have left one of the Redis client's locks held.
            logs.fault("A job overran, so this process ends", error, job=job.id)
            raise SystemExit(1) from None
        except Exception as error:
            logs.fault("A job failed", error, job=job.id)
        with suppress(*REDIS_ERRORS):  # Then it expires.
            self.connection.delete(job.key)
        self.set_state(WorkerStatus.IDLE)

    def set_state(self, state: str, pipeline: Any = None) -> None:
        self._state = state

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        if time.monotonic() >= self._next_heartbeat:
            super().heartbeat(timeout, pipeline)
            self._next_heartbeat = time.monotonic() + WORKER_TTL_SECONDS / 4

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        self.was_told_to_stop = True
        super().request_stop(signum, frame)  # type: ignore[no-untyped-call]

    def subscribe(self) -> None:
        """Nothing sends RQ's remote commands, and their listener would slow the shutdown."""


def work(service: Service) -> None:
    """Run jobs until SIGINT or SIGTERM, through any outage of Redis."""
    prepare(LEVELS)
    start_heartbeat(service, "jobs")
    while run_jobs(service, until_empty=False):
        time.sleep(OUTAGE_PAUSE_SECONDS)


def run_jobs(service: Service, *, until_empty: bool) -> bool:
    """False once it has been told to stop."""
    _service.set(service)
    worker = None
    try:
        worker = JobWorker(
            list(service.queues.by_name.values()),
            connection=service.queues.redis,
            serializer=JSONSerializer,
            worker_ttl=WORKER_TTL_SECONDS,
            maintenance_interval=WORKER_TTL_SECONDS,
        )
        worker.work(burst=until_empty, logging_level="WARNING")
    except REDIS_ERRORS as outage:
        logs.warning("The queue's Redis is not answering", error=str(outage))
    return not (worker and worker.was_told_to_stop)
