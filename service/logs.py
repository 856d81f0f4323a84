"""Logs: one JSON object a line, on standard error."""

import json
import logging
from contextvars import ContextVar

from domain.times import stamp
from service.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_logger = logging.getLogger("tapete")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": stamp(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "pid": record.process,
            **getattr(record, "fields", {"logger": record.name}),
        }
        if current := request_id.get():
            line["request_id"] = current
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def configure() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    _logger.setLevel(Settings().log_level.upper())


def info(message: str, **fields: object) -> None:
    _logger.info(message, extra={"fields": fields})


def warning(message: str, **fields: object) -> None:
    _logger.warning(message, extra={"fields": fields})


def fault(message: str, error: BaseException, **fields: object) -> None:
    _logger.error(message, exc_info=error, extra={"fields": fields})
