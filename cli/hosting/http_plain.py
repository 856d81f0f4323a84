"""Plain requests, served with one read and one write and without gunicorn's request objects.

A plain request is valid HTTP/1.1 whose head came in one piece, whose body is small and of a stated
length, and which asks nothing special of the connection. Nearly all are. Anything else, and so
every doubt about where a request ends, is left to gunicorn.
"""

import io
import re
import time
from collections.abc import Iterable
from email.utils import formatdate
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from gunicorn_h1c import IncompleteError, parse_to_wsgi_environ

from api import CUT_SHORT
from cli.hosting.http_socket import ClientSocket

# A path with nothing to decode or to tidy, and a query with no fragment. Neither is overlong.
_REQUEST_LINE = re.compile(
    rb"(GET|HEAD|POST|DELETE|OPTIONS) (?!\S*//)/[\w./-]{0,1000}(\?[!$-~]{0,3000})? HTTP/1\.1\r\n"
)
_SPECIAL_HEADERS = ("HTTP_TRANSFER_ENCODING", "HTTP_EXPECT", "HTTP_UPGRADE")
_BODILESS = ("204", "304")


def take_plain_request(client: ClientSocket, most_body_bytes: int) -> WSGIEnvironment | None:
    """The next request if it is plain. Otherwise None, and none of it has been used."""
    if not _REQUEST_LINE.match(client.unused):
        return None
    try:
        environ: WSGIEnvironment = parse_to_wsgi_environ(client.unused)
        head, length = environ.pop("_consumed"), int(environ.get("CONTENT_LENGTH", 0))
    except (IncompleteError, ValueError):
        return None
    if (
        length > most_body_bytes
        or not environ.keys().isdisjoint(_SPECIAL_HEADERS)
        or environ.get("HTTP_CONNECTION", "keep-alive").lower() != "keep-alive"
    ):
        return None
    body = client.take(head + length)[head:]
    environ["wsgi.input"] = io.BytesIO(body)
    if len(body) < length:
        environ[CUT_SHORT] = True
    return environ


def answer(
    application: WSGIApplication, environ: WSGIEnvironment, client: ClientSocket, *, is_last: bool
) -> None:
    """For an application that, like Flask, starts its response before it returns."""
    status = ""
    headers: list[tuple[str, str]] = []

    def start_response(*started: Any) -> Any:
        nonlocal status, headers
        status, headers = started[:2]

    parts = application(environ, start_response)
    try:
        lines = [f"HTTP/1.1 {status}", _date(int(time.time())), *map(": ".join, headers)]
        if is_last:
            lines.append("Connection: close")
        if environ["REQUEST_METHOD"] == "HEAD" or status.startswith(_BODILESS):
            client.write(_head(lines))
        elif "Content-Length" in dict(headers):
            client.write(b"".join([_head(lines), *parts]))
        else:
            _write_chunks(client, _head([*lines, "Transfer-Encoding: chunked"]), parts)
    finally:
        if hasattr(parts, "close"):
            parts.close()


def _head(lines: list[str]) -> bytes:
    text = "".join(lines)
    if "\r" in text or "\n" in text:
        raise ValueError("A header of the answer holds a line break")
    return ("\r\n".join(lines) + "\r\n\r\n").encode("latin-1")


def _write_chunks(client: ClientSocket, head: bytes, parts: Iterable[bytes]) -> None:
    for part in filter(None, parts):
        client.write(b"%b%x\r\n%b\r\n" % (head, len(part), part))
        head = b""
    client.write(head + b"0\r\n\r\n")


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return f"Date: {formatdate(second, usegmt=True)}"
