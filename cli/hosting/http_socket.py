"""A client's socket, with the bytes that have been read from it and not yet used."""

import os
import socket
from contextlib import suppress
from typing import Any

import gevent
from gevent.monkey import get_original

READABLE = 1  # as gevent's loops number the event
READ_BYTES = 16 * 1024
STREAM_BUFFER_BYTES = 32 * 1024


class ClientSocket:
    """It stands in for the socket, so that gunicorn can take over at any request."""

    def __init__(self, sock: socket.socket, idle_seconds: float, unused: bytes = b"") -> None:
        # Between requests, never more than one read brings.
        self.unused = unused
        self._socket = sock
        self._hub = gevent.get_hub()
        self._readable = self._hub.loop.io(sock.fileno(), READABLE)
        self._idle = self._hub.loop.timer(idle_seconds, repeat=idle_seconds)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

    def await_request(self) -> bool:
        """Whether the client has begun another request before hanging up or idling too long."""
        if not self.unused and self._becomes_readable():
            self.unused = self._socket.recv(READ_BYTES)
        return bool(self.unused)

    def take(self, count: int) -> bytes:
        """The next `count` bytes, or fewer if the client stalls or hangs up."""
        try:
            while len(self.unused) < count and (more := self._socket.recv(READ_BYTES)):
                self.unused += more
        except TimeoutError:
            pass
        taken, self.unused = self.unused[:count], self.unused[count:]
        return taken

    def recv(self, most: int) -> bytes:
        """In small reads, with a turn for the others after each: an upload may be endless."""
        gevent.sleep()
        return self.take(min(most, len(self.unused))) or self._socket.recv(min(most, READ_BYTES))

    def write(self, data: bytes) -> None:
        if (sent := self._socket.send(data)) < len(data):
            self._socket.sendall(data[sent:])

    def notice_a_lost_reader(self, seconds: float) -> None:
        """The kernel takes megabytes for a reader that has stopped, so no write fails."""
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, STREAM_BUFFER_BYTES)
        if option := getattr(socket, "TCP_USER_TIMEOUT", None):  # Linux only.
            milliseconds = min(round(seconds * 1000), 2**31 - 1)
            self._socket.setsockopt(socket.IPPROTO_TCP, option, milliseconds)

    def stop_watching(self) -> None:
        """Before closing a socket that stays open in another process.

        libev leaves it to `close` to take a socket out of epoll, which only the last `close` does.
        At the next event on this one, it would register every connection anew.
        """
        if self._hub.loop.backend == "epoll":
            epoll = get_original("select", "epoll")
            with suppress(OSError), epoll.fromfd(os.dup(self._hub.loop.fileno())) as watched:
                watched.unregister(self._socket)

    def close(self) -> None:
        self._readable.close()
        self._idle.close()
        self._socket.close()

    def _becomes_readable(self) -> bool:
        """gevent's own `recv` would first try a read that fails, and then make a new timer."""
        # The hub's `switch` returns the argument of whichever watcher resumes this greenlet.
        resume = gevent.getcurrent().switch
        self._readable.start(resume, True)
        self._idle.again(resume, False, update=True)  # `start` would go on from where it stopped.
        try:
            return bool(self._hub.switch())
        finally:
            self._readable.stop()
            self._idle.stop()
