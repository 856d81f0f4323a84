"""A TCP relay to a server. Unlike `proxy`, it passes a WebSocket."""

import re
import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

import httpx


class _Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server, cut_at):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.upstream, self.cut_at, self.sent = httpx.URL(server.url), cut_at, []

    @property
    def requests(self):
        return re.findall(r"(GET|POST|DELETE) (\S+) HTTP/1", b"".join(self.sent).decode("latin-1"))

    @property
    def routes(self):
        return [f"{verb} {httpx.URL(to).path.split('/')[-1]}" for verb, to in self.requests]


class _Handler(BaseRequestHandler):
    def handle(self):
        wire, answered = self.server, b""
        wire.sent.append(asked := bytearray())
        address = wire.upstream.host, wire.upstream.port
        with suppress(ConnectionError), socket.create_connection(address) as upstream:
            while True:
                source = select.select([self.request, upstream], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                if source is self.request:
                    asked += data
                    upstream.sendall(data)
                    continue
                answered += data
                if wire.cut_at and wire.cut_at in answered:
                    wire.cut_at = None
                    return
                self.request.sendall(data)


@contextmanager
def relay(server, cut_at=None):
    """It hangs up, once, in place of passing on an answer that holds `cut_at`."""
    with _Relay(server, cut_at) as wire:
        threading.Thread(target=wire.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield wire
        finally:
            wire.shutdown()
