"""The response that every route gives."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

JSON = "application/json"

Header = tuple[str, str]


@dataclass(slots=True)
class Answer:
    """A body that is whole or still to come. Flask takes it as it would any WSGI application."""

    body: bytes | Generator[bytes, None, None]
    status: int
    media_type: str
    headers: Sequence[Header] = ()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body, (status, standing) = self.body, _opening(self.status, self.media_type)
        is_head = environ["REQUEST_METHOD"] == "HEAD"
        if isinstance(body, bytes):
            start_response(status, [*standing, ("Content-Length", str(len(body))), *self.headers])
            return () if is_head else (body,)
        start_response(status, [*standing, *self.headers])
        if is_head:
            body.close()
        return body


@cache
def _opening(status: int, media_type: str) -> tuple[str, list[Header]]:
    """No answer is cached: most hold one seat's cards, and all are soon out of date."""
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    headers = [("Content-Type", media_type + charset), ("Cache-Control", "no-store")]
    return f"{status} {HTTPStatus(status).phrase}", headers
