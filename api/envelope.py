"""What is done around every request: its id, the standing headers, and its line in the log."""

import re
import secrets
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service import logs

PROBES = ("/healthz", "/readyz", "/metrics")

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_HEADERS = (
    ("X-Content-Type-Options", "nosniff"),
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
)


def enveloped(inner: WSGIApplication) -> WSGIApplication:
    """Plain WSGI, because Flask's hooks and header objects would cost as much as a move's rules."""

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, given = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID")
        request_id = given if given and _REQUEST_ID.fullmatch(given) else secrets.token_hex(8)
        logs.request_id.set(request_id)

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            if environ["PATH_INFO"] not in PROBES:
                path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
                ms = round((time.perf_counter() - began) * 1000, 1)
                logs.request(
                    method=environ["REQUEST_METHOD"], path=path, status=int(status[:3]), ms=ms
                )
            return start_response(
                status, [*headers, *_HEADERS, ("X-Request-Id", request_id)], *error
            )

        return inner(environ, start)

    return application
