"""What is done around every request: its id, the standing headers, and its line in the log."""

import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from api.answers import Header
from api.reading import path_of
from service import logs

PROBES = ("/healthz", "/readyz", "/metrics")

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_HEADERS = (
    ("X-Content-Type-Options", "nosniff"),
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
)


def enveloped(inner: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, request_id = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = random.randbytes(8).hex()
        logs.request_id.set(request_id)

        def start(status: str, headers: list[Header], *error: Any) -> Any:
            if (path := path_of(environ)) not in PROBES:
                seconds = time.perf_counter() - began
                logs.request(environ["REQUEST_METHOD"], path, int(status[:3]), seconds)
            return start_response(
                status, [*headers, *_HEADERS, ("X-Request-Id", request_id)], *error
            )

        return inner(environ, start)

    return application
