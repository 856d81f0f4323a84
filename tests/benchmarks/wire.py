"""An HTTP and WebSocket client light enough to share two cores with the server that it measures."""

import asyncio
import secrets
from collections import deque

import orjson

from tests.support.wire import HANDSHAKE


class Connection:
    """One keep-alive connection to a server on loopback."""

    @classmethod
    async def open(cls, port):
        connection = cls()
        connection._reader, connection._writer = await asyncio.open_connection("127.0.0.1", port)
        return connection

    def close(self):
        self._writer.close()

    async def request(self, method, path, body=None, token=None, signature=None):
        more = [f"Tapete-Signature: {signature}"] if signature else []
        head = await self._send(method, path, body, token, *more)
        length = int(head.partition(b"content-length:")[2].partition(b"\r")[0])
        return orjson.loads(await self._reader.readexactly(length))

    async def open_stream(self, path, token=None):
        """The stream's opening view."""
        await self._send("GET", path, None, token)
        return await self.next_view()

    async def next_view(self):
        """The view that ends the next batch, or None at the end of the stream."""
        while True:
            size = int(await self._reader.readuntil(b"\r\n"), 16)
            chunk = await self._reader.readexactly(size + 2)
            if not size:
                return None
            _, found, view = chunk.rpartition(b"event: view\ndata: ")
            if found:
                return orjson.loads(view)

    async def _send(self, method, path, body, token, *headers):
        lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", *headers]
        payload = b"" if body is None else orjson.dumps(body)
        if token:
            lines.append(f"Authorization: Bearer {token}")
        if method == "POST":
            lines.append(f"Idempotency-Key: {secrets.token_hex(16)}")
            lines += ["Content-Type: application/json", f"Content-Length: {len(payload)}"]
        self._writer.write("\r\n".join([*lines, "", ""]).encode() + payload)
        head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        if not head.startswith((b"http/1.1 2", b"http/1.1 101")):
            raise RuntimeError(f"{method} {path}: {head.decode()}")
        return head


class Socket(Connection):
    """Its mask is zeros, which leaves a message as it is."""

    async def hello(self, path, token=None):
        """The first view."""
        await self._send("GET", path, None, None, *HANDSHAKE)
        self.send({"type": "hello", "token": token})
        return await self.next_view()

    def send(self, message, first_byte=0x81):
        payload = orjson.dumps(message) if first_byte == 0x81 else b""
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self._writer.write(bytes([first_byte]) + length + bytes(4) + payload)

    async def receive(self):
        while True:
            kind, size = await self._reader.readexactly(2)
            if size >= 126:
                size = int.from_bytes(await self._reader.readexactly(2 if size == 126 else 8))
            payload = await self._reader.readexactly(size)
            if kind == 0x81:
                return orjson.loads(payload)
            if kind != 0x89:
                return None
            self.send(None, 0x8A)

    async def next_view(self):
        message = await self.receive()
        return message and message["view"]


class Pool:
    """Connections that any client may borrow for one request, as a proxy keeps them."""

    def __init__(self, port):
        self._port, self._idle = port, deque()

    def close(self):
        while self._idle:
            self._idle.pop().close()

    async def request(self, *request):
        connection = self._idle.popleft() if self._idle else await Connection.open(self._port)
        try:
            return await connection.request(*request)
        finally:
            self._idle.append(connection)
