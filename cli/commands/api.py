"""`tapete api`: the HTTP API under gunicorn, with one greenlet for each connection."""

import os
import resource
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import click

# Unlike gunicorn's own command, this class reads no configuration file from the working
# directory and does not put that directory on the import path.
from gunicorn.app.base import BaseApplication

from api import CUT_SHORT
from cli.hosting.environment import role_settings, tune_garbage_collector
from cli.hosting.listening import BACKLOG, LOOPBACK, listen, port_option
from service.settings import Settings

OPEN_FILE_LIMITS = (65_536, 10_240)  # macOS may refuse the first, whatever its hard limit says
KEEP_ALIVE_SECONDS = 120  # longer than a proxy's, so that the proxy is the one to hang up
DRAIN_SECONDS = 2  # streams never end by themselves; their readers reconnect


@click.command()
@click.option(
    "--host",
    metavar="HOST",
    help=f"Address to listen on.  [default: {LOOPBACK}, or 0.0.0.0 when PORT is set]",
)
@port_option
@click.option("--inherited-socket", type=int, hidden=True)
def api(host: str | None, port: int, inherited_socket: int | None) -> None:
    """Run the HTTP API alone.

    Needs REDIS_URL and TAPETE_SIGNING_KEY, and a `tapete worker` on the same Redis.
    """
    settings = role_settings()
    if inherited_socket is None:
        host = host or ("0.0.0.0" if os.environ.get("PORT") else LOOPBACK)
        listener = listen(host, port)
        click.echo(f"The API listens on {host}, port {listener.getsockname()[1]}", err=True)
        inherited_socket = listener.detach()
    os.environ.pop("SCRIPT_NAME", None)  # gunicorn alone would obey it, and refuse every path.
    ApiServer(settings, inherited_socket).run()


class ApiServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, socket_fd: int) -> None:
        from cli.hosting.http_homes import Homes  # No other command needs gevent.

        self.settings = settings
        self.homes = Homes(settings.api_processes)
        self._socket_fd = socket_fd
        super().__init__()

    def load_config(self) -> None:
        config = {
            "bind": f"fd://{self._socket_fd}",
            "backlog": BACKLOG,
            "workers": self.settings.api_processes,
            "worker_class": "cli.hosting.http_worker.Worker",
            # As many again may come from other processes, and the rest is for those to Redis.
            "worker_connections": _raise_open_file_limit() // 3,
            "forwarder_headers": "",  # A request may not choose its own SCRIPT_NAME.
            "keepalive": KEEP_ALIVE_SECONDS,
            "graceful_timeout": DRAIN_SECONDS,
            "control_socket_disable": True,
            "loglevel": "warning",
            "logger_class": "cli.hosting.http_log.JsonLogger",
            "pre_fork": self._give_a_home,
            "post_request": _hang_up_if_cut_short,
        }
        for name, value in config.items():
            self.cfg.set(name, value)

    def _give_a_home(self, arbiter: Any, worker: Any) -> None:
        others = sorted(arbiter.WORKERS.values(), key=lambda other: other.age, reverse=True)
        worker.home = self.homes.vacant([other.home for other in others])

    def load(self) -> WSGIApplication:
        # This runs in each worker process after gevent has patched it, and so must the imports.
        from api.app import create_app
        from cli.hosting.cluster import cluster_mistake
        from service import logs
        from service.wiring import Service

        logs.configure()
        if mistake := cluster_mistake(self.settings):
            logs.warning(mistake)
        app = create_app(Service.connect(self.settings))
        tune_garbage_collector()
        return app


def _hang_up_if_cut_short(worker: object, request: Any, environ: WSGIEnvironment) -> None:
    """The rest of a body that could not be read must not be taken for the next request."""
    if CUT_SHORT in environ:
        request.force_close()


def _raise_open_file_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILE_LIMITS:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(limit, soft), hard))
            return max(limit, soft)
    return soft
