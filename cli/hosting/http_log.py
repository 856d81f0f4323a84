"""gunicorn's own messages, as JSON lines like the rest."""

from typing import Any

from gunicorn.glogging import Logger

from service.logs import JsonLines


class JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        for handler in self.error_log.handlers:
            handler.setFormatter(JsonLines())

    def warning(self, msg: str, *args: Any, **kwargs: Any) -> None:
        # gunicorn goes on to quote the line that it could not parse, which may hold a token.
        if msg.startswith("Invalid request from"):
            msg = "A request was not valid HTTP"
        super().warning(msg, *args, **kwargs)
