"""The API under gunicorn's gevent worker, with one greenlet for each connection."""

import logging
import os
import resource
import socket
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

# Unlike gunicorn's own command, this class reads no configuration file from the working
# directory and does not put that directory on the import path.
from gunicorn.app.base import BaseApplication

from api import BODY_UNREAD
from cli.server.listening import BACKLOG
from cli.server.processes import tune_garbage_collector
from service.logs import JsonLines
from service.settings import Settings

OPEN_FILE_LIMITS = (65_536, 10_240)  # macOS may refuse the first, whatever its hard limit says
KEEP_ALIVE_SECONDS = 120  # longer than a proxy's, so that the proxy is the one to hang up
DRAIN_SECONDS = 2  # streams never end by themselves; their readers reconnect


class ApiServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener: socket.socket) -> None:
        # Connections inherit this. Without it the kernel takes megabytes for a reader that has
        # stopped, so no write would time out.
        if option := getattr(socket, "TCP_USER_TIMEOUT", None):  # Linux only.
            milliseconds = min(round(settings.stall_seconds * 1000), 2**31 - 1)
            listener.setsockopt(socket.IPPROTO_TCP, option, milliseconds)
        os.environ.pop("SCRIPT_NAME", None)  # gunicorn would obey it, and refuse every path.
        self._settings, self._socket_fd = settings, listener.detach()
        super().__init__()

    def load_config(self) -> None:
        config = {
            "bind": f"fd://{self._socket_fd}",
            "backlog": BACKLOG,
            "workers": self._settings.api_processes,
            "worker_class": "gevent",
            "worker_connections": _raise_open_file_limit() * 2 // 3,
            "forwarder_headers": "",  # A request may not choose its own SCRIPT_NAME.
            "keepalive": KEEP_ALIVE_SECONDS,
            "graceful_timeout": DRAIN_SECONDS,
            "control_socket_disable": True,
            "loglevel": "warning",
            "on_starting": _log_as_json,
            "post_request": _after_request,
        }
        for name, value in config.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        # The app must be imported here, after gevent has patched the worker process.
        from api.wsgi import app

        def limit_stalls(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
            environ["gunicorn.socket"].settimeout(self._settings.stall_seconds)
            return app(environ, start)

        tune_garbage_collector()
        return limit_stalls


def _after_request(worker: object, request: Any, environ: WSGIEnvironment) -> None:
    # The rest of a body that could not be read must not be taken for the next request.
    if BODY_UNREAD in environ:
        request.force_close()
    if connection := environ.get("gunicorn.socket"):
        with suppress(OSError):
            connection.settimeout(None)  # Between requests, the keep-alive timeout applies.


def _log_as_json(arbiter: object) -> None:
    log = logging.getLogger("gunicorn.error")
    log.addFilter(_is_worth_logging)
    for handler in log.handlers:
        handler.setFormatter(JsonLines())


def _is_worth_logging(record: logging.LogRecord) -> bool:
    # gunicorn goes on to quote the line that it could not parse, which may hold a token.
    if str(record.msg).startswith("Invalid request from"):
        record.msg, record.args = "A request was not valid HTTP", ()
    # Dropping a client that has stalled is no fault.
    return not (record.exc_info and isinstance(record.exc_info[1], TimeoutError))


def _raise_open_file_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILE_LIMITS:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(limit, soft), hard))
            return max(limit, soft)
    return soft
