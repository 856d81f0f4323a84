"""gunicorn's gevent worker, made to drop a client that stops sending or reading."""

import socket
from typing import Any

from gunicorn.workers.ggevent import GeventWorker


class ImpatientWorker(GeventWorker):  # type: ignore[misc]
    def handle_request(self, listener_name: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        sock.settimeout(self.app.settings.stall_seconds)
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's own signal to close the connection
        # Between requests, gunicorn's keep-alive timeout applies.
        sock.settimeout(None)
