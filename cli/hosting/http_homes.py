"""Giving each table a home among a server's processes, and sending its connections there.

Any process can serve any table. But one that has missed a move must read it from Redis and fold it
again, which costs about as much as a second process gains.
"""

import mmap
import re
import socket
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from gevent.socket import wait_read

from cli.hosting.http_socket import READ_BYTES, ClientSocket

# How often a process says that it is at home, and the silence after which the others stand in.
MARK_SECONDS = 1.0
PRESENCE_SECONDS = 3.0

_TABLE = re.compile(rb"[A-Z]+ /v1/tables/([0-9a-f]{24})")

# A connection, and the bytes that have been read from it.
Arrival = tuple[socket.socket, bytes]


class Homes:
    """Made before the processes fork, so that they share it and no other program can reach it."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._doors = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in range(count)]
        for outside, inside in self._doors:
            outside.setblocking(False)
            inside.setblocking(False)
        self._present_until = memoryview(mmap.mmap(-1, 8 * count)).cast("d")

    def vacant(self, taken_newest_first: Sequence[int]) -> int:
        """The home for a new process. In a reload, the older ones are on their way out."""
        return min(range(self.count), key=taken_newest_first[: self.count - 1].count)

    def mark(self, home: int, *, is_present: bool) -> None:
        self._present_until[home] = time.monotonic() + PRESENCE_SECONDS if is_present else 0

    def send_away(self, client: ClientSocket, here: int) -> bool:
        """Whether the connection has gone, with its unused bytes, to its next request's home."""
        table = _TABLE.match(client.unused)
        home = int(table[1], 16) % self.count if table else here
        # macOS may close a socket that is on its way.
        if home == here or sys.platform != "linux" or self._is_absent(home):
            return False
        outside, _ = self._doors[home]
        try:
            socket.send_fds(outside, [client.unused], [client.fileno()])
        except OSError:  # Too many are waiting there already.
            return False
        client.stop_watching()
        return True

    def next_arrival(self, here: int) -> Arrival | None:
        """None if it is time to mark the home again."""
        if arrival := self._waiting(here):
            return arrival
        _, inside = self._doors[here]
        with suppress(TimeoutError):
            wait_read(inside.fileno(), MARK_SECONDS)
        return self._waiting(here)

    def _waiting(self, here: int) -> Arrival | None:
        """At this door, or at one that nobody is there to answer."""
        for home in (here, *filter(self._is_absent, range(self.count))):
            _, inside = self._doors[home]
            with suppress(BlockingIOError):
                unused, descriptors, _, _ = socket.recv_fds(inside, READ_BYTES, 1)
                if descriptors:  # There is none if this process has too many files open.
                    return socket.socket(fileno=descriptors[0]), unused
        return None

    def _is_absent(self, home: int) -> bool:
        return self._present_until[home] < time.monotonic()
