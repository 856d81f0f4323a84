"""The response that every route gives."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Response

JSON = "application/json"


class Answer(Response):
    """A whole body that is ready to send, with none of the redirects, ranges or files that
    Werkzeug would otherwise check each response for."""

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, list(self.headers))
        return () if environ["REQUEST_METHOD"] == "HEAD" else self.response  # type: ignore[return-value]


def answer(body: bytes | str | Iterable[bytes], status: int, media_type: str) -> Response:
    """No answer is cached: most hold one seat's cards, and all are soon out of date."""
    kind = Answer if isinstance(body, bytes) else Response
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    response = kind(body, status, content_type=media_type + charset)
    response.headers.add("Cache-Control", "no-store")
    return response
