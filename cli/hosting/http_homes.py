"""Giving each table a home among a server's processes, and sending its connections there.

Any process can serve any table. But one that has missed a move must read it from Redis and fold it
again, which costs about as much as a second process gains.
"""

import mmap
import re
import socket
import sys
import time
from contextlib import suppress

from gevent.socket import wait_read

from cli.hosting.http_socket import READ_BYTES, ClientSocket

# A process says every second that it is at home. After this long a silence, the others stand in.
PRESENCE_SECONDS = 3.0

_TABLE = re.compile(rb"[A-Z]+ /v1/tables/([0-9a-f]{24})")


class Homes:
    """Made before the processes fork, so that they share it and no other program can reach it."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._doors = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(count)]
        for outside, inside in self._doors:
            outside.setblocking(False)
            inside.setblocking(False)
        self._present_until = memoryview(mmap.mmap(-1, 8 * count)).cast("d")

    def mark(self, home: int, *, is_present: bool) -> None:
        self._present_until[home] = time.monotonic() + PRESENCE_SECONDS if is_present else 0

    def send_away(self, client: ClientSocket, here: int) -> bool:
        """Whether the connection has gone, with its unused bytes, to its next request's home."""
        table = _TABLE.match(client.unused)
        home = int(table[1], 16) % self.count if table else here
        # macOS may close a socket that is on its way.
        if home == here or sys.platform != "linux" or self._present_until[home] < time.monotonic():
            return False
        outside, _ = self._doors[home]
        try:
            socket.send_fds(outside, [client.unused], [client.fileno()])
        except OSError:  # Too many are waiting there already.
            return False
        client.stop_watching()
        return True

    def next_arrival(self, home: int) -> tuple[socket.socket, bytes]:
        """A connection, and the bytes that have been read from it."""
        _, inside = self._doors[home]
        while True:
            wait_read(inside.fileno())
            with suppress(BlockingIOError):  # A process that is being replaced took it.
                unused, descriptors, _, _ = socket.recv_fds(inside, READ_BYTES, 1)
                if descriptors:  # There is none if this process has too many files open.
                    return socket.socket(fileno=descriptors[0]), unused
