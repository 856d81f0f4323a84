"""`tapete worker`: one process that follows tables' changes, and others that play the bots."""

import os
import signal
import threading
from pathlib import Path

import click

from cli.server.append_only_file import stale_files
from cli.server.processes import tune_garbage_collector
from cli.server.programs import REDIS_FOLDER, worker_programs
from cli.server.supervisor import Supervisor
from service import logs
from service.ops.database_checks import check_database
from service.ops.redis_checks import check_redis
from service.settings import role_settings
from service.wiring import Service
from worker.follower import follow
from worker.jobs import QUEUES, work


@click.command()
@click.option(
    "--only",
    type=click.Choice(["feed", *QUEUES]),
    help="Run one part in this process: changes and clocks, one kind of job, or all jobs.",
)
def worker(only: str | None) -> None:
    """Run the workers alone: listings, clocks and bots.

    Needs REDIS_URL and TAPETE_SIGNING_KEY.
    """
    settings = role_settings()
    check_redis(settings)
    if only != "bots":  # Bots play only live tables, and need no database.
        check_database(settings)
    if only is None:
        with Supervisor() as supervisor:
            supervisor.add(*worker_programs(settings, env={}))
            supervisor.run()
        return
    logs.configure(settings)
    tune_garbage_collector()
    if only == "feed":
        _run_follower(Service(settings))
    else:
        work(Service(settings), only)


def _run_follower(service: Service) -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # A handler that set the event itself could deadlock with the `wait` that it interrupts.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    folder = os.environ.get(REDIS_FOLDER)
    follow(service, stop, lambda: stale_files(Path(folder)) if folder else [])
