"""What is done around every request: its id, the standing headers, and its line in the log."""

import re
import secrets
import time
from http import HTTPStatus

from flask import Response, g, request

from api.context import get_service
from domain.times import stamp
from service import logs
from service.ops import request_times

PROBES = ("/healthz", "/readyz", "/metrics")

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
# A policy has no syntax for any other host, such as an IPv6 address.
_HOST = re.compile(r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*(:[0-9]+)?")
# Whoever knows a seek's id can take its seat.
_SEEK_ID = re.compile(r"(?<=/seeks/).+", re.DOTALL)
# A program that escapes a whole link sends its fragment, with any token, as part of the path.
_FRAGMENT = re.compile(r"[#?].*", re.DOTALL)
_POLICY = "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"


def begin_request() -> None:
    g.began, given = time.perf_counter(), request.headers.get("X-Request-Id", "")
    logs.request_id.set(given if _REQUEST_ID.fullmatch(given) else secrets.token_hex(8))


def finish_request(response: Response) -> Response:
    response.headers.add("X-Content-Type-Options", "nosniff")
    response.headers.add(
        "Content-Security-Policy", _page_policy() if request.blueprint == "Page" else _POLICY
    )
    response.headers.add("X-Request-Id", logs.request_id.get())
    # `Date` will not do: it is the wall clock of the server, or of a proxy, in whole seconds.
    response.headers.add("Tapete-Time", stamp(get_service().clock.now()))
    if (path := request.path) not in PROBES:
        seconds = time.perf_counter() - g.began
        logged = _SEEK_ID.sub("<id>", _FRAGMENT.sub("", path))
        logs.request(request.method, logged, response.status_code, seconds)
        # A socket is answered only when it closes, and counts its commands itself.
        if (rule := request.url_rule) and response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            request_times.count(get_service().counts, request.method, rule.rule, seconds)
    return response


def _page_policy() -> str:
    """Name the socket's address, because older Safari does not take `'self'` to include it."""
    if not _HOST.fullmatch(host := request.host):
        return _POLICY
    return f"{_POLICY}; connect-src 'self' ws://{host} wss://{host}"
