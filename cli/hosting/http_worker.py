"""gunicorn's gevent worker, made to drop a client that stops sending or reading."""

import socket
from typing import Any

from gunicorn.workers.ggevent import GeventWorker

STREAM_BUFFER_BYTES = 32 * 1024


def _notice_a_lost_reader(sock: socket.socket, seconds: float) -> None:
    """The kernel takes megabytes for a reader that has stopped, so no write fails."""
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, STREAM_BUFFER_BYTES)
    if option := getattr(socket, "TCP_USER_TIMEOUT", None):  # Linux only.
        sock.setsockopt(socket.IPPROTO_TCP, option, min(round(seconds * 1000), 2**31 - 1))


class ImpatientWorker(GeventWorker):  # type: ignore[misc]
    def handle_request(self, listener_name: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        sock.settimeout(self.app.settings.stall_seconds)
        if req.path.endswith("/stream"):
            _notice_a_lost_reader(sock, self.app.settings.stall_seconds)
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's own signal to close the connection
        # Between requests, gunicorn's keep-alive timeout applies.
        sock.settimeout(None)
