"""Logs: one JSON object a line, on standard error."""

import json
import logging
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar

import orjson

from domain.times import stamp
from service import clock
from service.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_logger = logging.getLogger("tapete")
_requests = _logger.getChild("requests")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = getattr(record, "fields", {"logger": record.name})
        if record.exc_info:
            fields = fields | {"traceback": self.formatException(record.exc_info)}
        return _line(record.levelname.lower(), record.getMessage(), fields)


def _line(level: str, message: str, fields: Mapping[str, object]) -> str:
    line: dict[str, object] = {
        "at": stamp(clock.now()),
        "level": level,
        "message": message,
        "pid": os.getpid(),
    }
    if current := request_id.get():
        line["request_id"] = current
    line |= fields
    # orjson is the quicker, but it leaves as they are some characters that a terminal would obey.
    with suppress(orjson.JSONEncodeError):
        if (text := orjson.dumps(line).decode()).isascii() and "\x7f" not in text:
            return text
    return json.dumps(line, default=str, separators=(",", ":"))


def configure() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    settings = Settings()
    _logger.setLevel(settings.log_level.upper())
    # On a terminal they would bury the lines that a person is waiting for.
    _requests.disabled = sys.stderr.isatty() and "log_level" not in settings.model_fields_set


def request(method: str, path: str, status: int, seconds: float) -> None:
    """Written directly: a log record for every request would cost more than the line itself."""
    if _requests.isEnabledFor(logging.INFO):
        fields = {"method": method, "path": path, "status": status, "ms": round(seconds * 1000, 1)}
        with suppress(OSError):  # A full or closed log is no reason to fail a request.
            sys.stderr.write(_line("info", "request", fields) + "\n")


def info(message: str, **fields: object) -> None:
    _logger.info(message, extra={"fields": fields})


def warning(message: str, **fields: object) -> None:
    _logger.warning(message, extra={"fields": fields})


def fault(message: str, error: BaseException, **fields: object) -> None:
    _logger.error(message, exc_info=error, extra={"fields": fields})
