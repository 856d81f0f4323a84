"""The two ways to follow a table: its WebSocket, and its stream where that cannot be opened."""

import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, reconnect

from cli.client import TIMEOUT_SECONDS, is_loopback

# A failure is told to the player in words, so the library's tracebacks stay off the screen.
_SILENT_LOG = logging.getLogger(__name__)
_SILENT_LOG.disabled = True


class _WithoutRedirects(reconnect):
    def process_redirect(self, exc: Exception) -> Exception:
        """The hello holds the token, which goes to no server but its own."""
        return exc


def open_socket(server: str, table: str) -> reconnect:
    return _WithoutRedirects(
        f"ws{server.removeprefix('http')}/v1/tables/{table}/socket",
        proxy=None if is_loopback(server) else True,
        open_timeout=TIMEOUT_SECONDS,
        close_timeout=1,
        max_size=None,
        logger=_SILENT_LOG,
    )


def send(socket: ClientConnection, message: Mapping[str, object]) -> None:
    """If the socket has closed, its reader finds out."""
    with suppress(ConnectionClosed):
        socket.send(json.dumps(message))


def socket_messages(socket: ClientConnection) -> Iterator[Any]:
    with suppress(ConnectionClosed):
        yield from map(json.loads, socket)


def stream_messages(stream: httpx.Response) -> Iterator[Any]:
    """The stream's events, as the messages that the socket would give for them."""
    unread, name = b"", b""
    with suppress(httpx.RequestError):
        for chunk in stream.iter_bytes():
            # httpx's own lines also end at U+2028, which JSON may hold unescaped.
            *lines, unread = (unread + chunk).split(b"\n")
            for field, _, value in (line.partition(b": ") for line in lines):
                if field == b"event":
                    name = value
                elif field == b"data":
                    yield _message(name, json.loads(value))


def _message(name: bytes, data: Any) -> Any:
    if name == b"view":
        return {"type": "update", "events": [], "view": data}
    return {"type": "update", "events": [data], "view": None} if "data" in data else data
