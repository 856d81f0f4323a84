"""HTTP written and read byte by byte, on a connection that stays open."""

import socket
from http.client import HTTPResponse

HANDSHAKE = (
    *("Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"),
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
)


def written(line, *headers, body=b""):
    length = [f"Content-Length: {len(body)}"] if body else []
    head = [f"{line} HTTP/1.1", "Host: localhost", *headers, *length, "", ""]
    return "\r\n".join(head).encode("latin-1") + body


class Wire:
    def __init__(self, port, source="127.0.0.1"):
        self.socket = socket.create_connection(("127.0.0.1", port), 20, (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def close(self):
        self.socket.close()

    def makefile(self, mode):
        """Unbuffered, so that reading one answer takes nothing of the next."""
        return _Exact(self.socket)

    def answer(self, method="GET"):
        answer = HTTPResponse(self, method=method)
        answer.begin()
        return answer.status, {k.lower(): v for k, v in answer.getheaders()}, answer.read()

    def ask(self, request):
        self.socket.sendall(request)
        return self.answer(request.partition(b" ")[0].decode())


class _Exact(socket.SocketIO):
    def __init__(self, connection):
        super().__init__(connection, "rb")

    def read(self, size):
        received = b""
        while len(received) < size and (more := super().read(size - len(received))):
            received += more
        return received
