"""Letting pages from other origins call the API. Tokens travel in a header, never in a cookie."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from api.answers import Header

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, Last-Event-ID,"
    " X-Request-Id",
    "Access-Control-Max-Age": "7200",
}


def allowing(origins: Collection[str], inner: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[Header], *error: Any) -> Any:
            return start_response(status, [*headers, *_permits(origins, environ)], *error)

        return inner(environ, start)

    return application


def _permits(origins: Collection[str], environ: WSGIEnvironment) -> Iterator[Header]:
    yield "Vary", "Origin"
    origin = environ.get("HTTP_ORIGIN")
    if origin and ("*" in origins or origin in origins):
        yield "Access-Control-Allow-Origin", "*" if "*" in origins else origin
        yield "Access-Control-Expose-Headers", "Retry-After, X-Request-Id"
        if environ["REQUEST_METHOD"] == "OPTIONS":
            yield from _PREFLIGHT.items()
