"""One WebSocket, on the socket of the request that asked for it.

The `websockets` library speaks the protocol, and this does its reading and writing. Nothing is
read ahead of the message in hand, so a client that sends too fast is held back by TCP.
"""

import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import Self, cast

from flask import Request
from websockets import http11
from websockets.datastructures import Headers
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.protocol import State
from websockets.server import ServerProtocol

from service.clock import pause, yielding
from service.errors import Forbidden, NotOffered, RefusedError, Transport
from service.settings import Settings

READ_BYTES = 4096
CLOSE_SECONDS = 1
# The WSGI servers that hand over a request's socket, each under a name of its own.
_SOCKET_NAMES = ("gunicorn.socket", "werkzeug.socket")
_HANDSHAKE = ("connection", "upgrade", "sec-websocket-key", "sec-websocket-version")


class Connection:
    def __init__(self, peer: socket.socket, settings: Settings) -> None:
        self._socket, self._lock = peer, threading.Lock()
        self._protocol = ServerProtocol(state=State.OPEN, max_size=settings.max_body_bytes)
        self._ping_seconds, self._pinged_at = settings.heartbeat_seconds, time.monotonic()
        # No two pings are further apart than two heartbeats, so a live client is never this quiet.
        self._quiet_seconds = 2 * settings.heartbeat_seconds + settings.stall_seconds
        self._is_hung_up = False
        self.deadline: float | None = None

    @classmethod
    def accept(cls, request: Request, settings: Settings) -> Self:
        peer = next(filter(None, map(request.environ.get, _SOCKET_NAMES)), None)
        if peer is None:
            raise RefusedError(NotOffered.CANNOT_UPGRADE())
        if not _is_allowed(request.headers.get("Origin"), request.host, settings):
            raise RefusedError(Forbidden.ORIGIN_NOT_ALLOWED())
        wanted = (each for each in request.headers if each[0].lower() in _HANDSHAKE)
        headers = Headers((name, value) for name, value in wanted if value.isprintable())
        answer = ServerProtocol().accept(http11.Request("/", headers))
        if answer.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            raise RefusedError(Transport.UPGRADE_REQUIRED())
        connection = cls(peer, settings)
        connection._write(answer.serialize())
        return connection

    @property
    def is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self._is_hung_up

    def messages(self) -> Iterator[bytes]:
        """Yield each message until the client closes, falls silent, or passes `deadline`."""
        message = bytearray()
        for frame in self._frames():
            if frame.opcode in DATA_OPCODES:
                message += frame.data
                if frame.fin:
                    yield bytes(message)
                    message.clear()

    def send(self, messages: Iterable[bytes], *, now: bool = True) -> None:
        """Send them in one write, now or with the next, and a ping if one is due."""
        with self._lock:
            if not self.is_open:
                return
            for each in messages:
                self._protocol.send_text(each)
            if time.monotonic() >= self._pinged_at + self._ping_seconds:
                self._pinged_at = time.monotonic()
                self._protocol.send_ping(b"")
            if now:
                self._flush()

    def close(self, code: CloseCode) -> None:
        with self._lock:
            if self.is_open:
                self._protocol.send_close(code)
                self._flush()

    def hang_up(self) -> None:
        """The server goes on to write an HTTP answer, which this keeps from the client."""
        self._is_hung_up = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _frames(self) -> Iterator[Frame]:
        while data := self._read():
            with self._lock:
                self._protocol.receive_data(data)
                self._flush()
                # Once it is open, it gives only frames.
                frames = cast(list[Frame], self._protocol.events_received())
            yield from yielding(frames)
            # A read does not let other requests run unless it has to wait.
            if len(frames) != 1 or len(data) == READ_BYTES:
                pause()
            if self._protocol.close_rcvd:
                return
            if self._protocol.parser_exc:  # Read on a little, so that the reason arrives.
                self.deadline = self.deadline or time.monotonic() + CLOSE_SECONDS

    def _read(self) -> bytes:
        left = self.deadline - time.monotonic() if self.deadline else self._quiet_seconds
        with suppress(OSError):
            if left > 0:
                self._socket.settimeout(left)
                return self._socket.recv(READ_BYTES)
        return b""

    def _flush(self) -> None:
        if writes := self._protocol.data_to_send():
            self._write(b"".join(writes))
            if not writes[-1]:  # The protocol asks for the end of our half.
                with suppress(OSError):
                    self._socket.shutdown(socket.SHUT_WR)

    def _write(self, data: bytes) -> None:
        """A reader that has stalled holds up only its own connection, until the write times out."""
        try:
            self._socket.sendall(data)
        except OSError:
            self.hang_up()


def _is_allowed(origin: str | None, host: str, settings: Settings) -> bool:
    """Browsers apply no CORS to a WebSocket, so the server does. Other clients send no origin."""
    if origin is None or "*" in settings.allowed_origins:
        return True
    origin = origin.lower()
    return origin in settings.allowed_origins or origin.partition("://")[2] == host.lower()
