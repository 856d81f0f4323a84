"""Logs: one JSON object a line, on standard error."""

import json
import logging
import sys
from contextvars import ContextVar

from domain.times import stamp
from service import clock
from service.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_logger = logging.getLogger("tapete")
_requests = _logger.getChild("requests")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": stamp(clock.now()),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "pid": record.process,
        }
        if current := request_id.get():
            line["request_id"] = current
        line |= getattr(record, "fields", {"logger": record.name})
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        # ASCII output escapes every character that a terminal would obey.
        return json.dumps(line, default=str, separators=(",", ":"))


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    _logger.setLevel(settings.log_level.upper())
    # On a terminal, requests would bury the lines that a person is waiting for.
    _requests.disabled = sys.stderr.isatty() and "log_level" not in settings.model_fields_set


def request(method: str, path: str, status: int, seconds: float) -> None:
    fields = {"method": method, "path": path, "status": status, "ms": round(seconds * 1000, 1)}
    _requests.info("request", extra={"fields": fields})


def info(message: str, **fields: object) -> None:
    _logger.info(message, extra={"fields": fields})


def warning(message: str, **fields: object) -> None:
    _logger.warning(message, extra={"fields": fields})


def fault(message: str, error: BaseException, **fields: object) -> None:
    _logger.error(message, exc_info=error, extra={"fields": fields})
