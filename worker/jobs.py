"""The RQ jobs, and the worker that runs them."""

import os
import signal
import time
from contextlib import suppress
from contextvars import ContextVar
from typing import get_args

from rq import SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import JobTimeoutException
from rq.worker import DequeueStrategy

from domain.table.state import Table
from service import logs
from service.choices import LEVELS
from service.errors import REDIS_ERRORS, CorruptTableError, RefusedError, TableDeletedError
from service.store.redis.queues import QueueName, Queues
from service.wiring import Service
from worker.advice.hint import give_hint
from worker.advice.review import continue_review
from worker.bots.levels import prepare
from worker.turns import Turns

OUTAGE_PAUSE_SECONDS = 0.25
# How long RQ keeps the registration of a worker that was killed.
WORKER_TTL_SECONDS = 60
# On a busy core, findings and reviews get a third of the share of a process that serves play.
BACKGROUND_NICENESS = 5

# By kind of job process. Findings, reviews and webhooks can take seconds, so no bot waits for one.
QUEUES: dict[str, tuple[QueueName, ...]] = {
    "bots": ("bots", "experts", "unattended", "hints"),
    "findings": ("findings", "reviews"),
    "webhooks": ("webhooks",),
    "jobs": get_args(QueueName),
}

# A job's arguments are JSON, so it finds the service of the process that runs it here.
current_service: ContextVar[Service] = ContextVar("service")


def has_people(table: Table) -> bool:
    return not all(seat.bot for seat in table.seats)


def queue_bot(queues: Queues, table: Table, seat: int, *, on_turn: bool) -> None:
    job_id = f"{table.id}-{seat}-{table.turn}-{'turn' if on_turn else 'aside'}"
    queue: QueueName = "experts" if table.seats[seat].bot == "expert" else "bots"
    queue = queue if has_people(table) else "unattended"
    queues.enqueue(queue, job_id, f"{__name__}.bot_job", table.id, seat, table.turn)


def bot_job(table_id: str, seat: int, turn: int) -> None:
    with suppress(RefusedError):  # The table has ended, and left Redis.
        current_service.get().make(Turns).play_as_bot(table_id, seat, turn)


def queue_findings(queues: Queues, table_id: str, notes_so_far: int) -> None:
    job_id = f"{table_id}-findings-{notes_so_far}"
    queues.enqueue("findings", job_id, f"{__name__}.findings_job", table_id)


def findings_job(table_id: str) -> None:
    service = current_service.get()
    try:
        with suppress(RefusedError):  # The table has been deleted.
            service.findings.attach(table_id)
    except CorruptTableError as corruption:
        service.indexes.set_aside(corruption)


def hint_job(table_id: str, seat: int, seq: int) -> None:
    # The table may have ended, and left Redis. One that is damaged is found by its own jobs.
    with suppress(RefusedError, CorruptTableError):
        service = current_service.get()
        give_hint(service.tables, service.hints, table_id, seat, seq)


def review_job(table_id: str, reached: int) -> None:
    service = current_service.get()
    try:
        continue_review(service.tables, service.reviews, table_id, reached)
    except CorruptTableError as corruption:
        service.indexes.set_aside(corruption)
        service.review_store.discard(table_id)
    except TableDeletedError:
        service.review_store.discard(table_id)


def webhook_job(position: int) -> None:
    from service.projections.webhook import ResultsWebhook  # No other job needs httpx.

    current_service.get().make(ResultsWebhook).deliver(position)


class JobWorker(SimpleWorker):
    """It does not fork, so it keeps its cache of tables and its bots from job to job."""

    max_connection_wait_time = OUTAGE_PAUSE_SECONDS
    # RQ shares the service's pool, and a long wait would also keep it on a replaced primary.
    dequeue_timeout, connection_timeout = 1, 2
    was_told_to_stop = False

    def handle_warm_shutdown_request(self) -> None:
        self.was_told_to_stop = True

    def subscribe(self) -> None:
        """Nothing sends RQ's remote commands, and their listener can delay a stop by a minute."""


def _stop_after_overrun(job: Job, kind: type[BaseException], *_: object) -> None:
    """RQ's alarm may have left one of the Redis client's locks held, so the process is replaced."""
    if issubclass(kind, JobTimeoutException):
        logs.warning("A job overran, so this process ends", job=job.id)
        signal.raise_signal(signal.SIGTERM)


def work(service: Service, kind: str) -> None:
    """Run jobs until SIGINT or SIGTERM, through any outage of Redis."""
    service = service.without_archive() if kind == "bots" else service
    if "bots" in QUEUES[kind]:
        prepare(LEVELS)
        service.monitor.start_heartbeat("jobs")
    if kind == "findings":
        os.nice(BACKGROUND_NICENESS)
    while run_jobs(service, kind, until_empty=False):
        time.sleep(OUTAGE_PAUSE_SECONDS)


def run_jobs(service: Service, kind: str = "jobs", *, until_empty: bool) -> bool:
    """Run jobs, and return False once the worker has been told to stop."""
    current_service.set(service)
    worker = None
    try:
        worker = JobWorker(
            [service.queues.by_name[name] for name in QUEUES[kind]],
            connection=service.queues.client.redis,
            serializer=JSONSerializer,
            exception_handlers=[_stop_after_overrun],
            worker_ttl=WORKER_TTL_SECONDS,
            maintenance_interval=WORKER_TTL_SECONDS,
        )
        # The queues take turns: a person waits for one job of the others, and none starves.
        worker.work(until_empty, "WARNING", dequeue_strategy=DequeueStrategy.ROUND_ROBIN)
    except REDIS_ERRORS as outage:
        logs.warning("The queue's Redis is not answering", error=str(outage))
    return not (worker and worker.was_told_to_stop)
