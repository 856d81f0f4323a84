"""`tapete worker`: one process that follows the feed, and others that play the bots' turns."""

import signal
import threading
from collections.abc import Mapping

import click

from cli.hosting.cluster import refuse_cluster_mistake
from cli.hosting.environment import role_settings, tune_garbage_collector
from cli.hosting.processes import Program, tapete_command
from cli.hosting.supervisor import Supervisor
from service.settings import Settings


@click.command()
@click.option(
    "--only",
    type=click.Choice(["feed", "jobs"]),
    help="Run one part in this process: the feed follower and clocks, or the bots' jobs.",
)
def worker(only: str | None) -> None:
    """Run the workers alone: listings, clocks and bots.

    Needs REDIS_URL and TAPETE_SIGNING_KEY.
    """
    settings = role_settings()
    refuse_cluster_mistake(settings)
    if only == "feed":
        _follow_feed(settings)
    elif only == "jobs":
        _work_on_jobs(settings)
    else:
        with Supervisor() as supervisor:
            supervisor.add(*worker_programs(settings, env={}))
            supervisor.run()


def worker_programs(settings: Settings, env: Mapping[str, str]) -> list[Program]:
    feed = Program("feed", tapete_command("worker", "--only", "feed"), env)
    jobs = [
        Program(f"jobs-{number}", tapete_command("worker", "--only", "jobs"), env)
        for number in range(1, settings.bot_processes + 1)
    ]
    return [feed, *jobs]


def _follow_feed(settings: Settings) -> None:
    from service.logs import configure as configure_logs
    from service.wiring import Service
    from worker.follower import follow

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # A handler that set the event itself could deadlock with the `wait` that it interrupts.
        signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())
    configure_logs()
    tune_garbage_collector()
    follow(Service.connect(settings), stop)


def _work_on_jobs(settings: Settings) -> None:
    from service.logs import configure as configure_logs
    from service.wiring import Service
    from worker.jobs import work

    configure_logs()
    tune_garbage_collector()
    work(Service.connect(settings))
