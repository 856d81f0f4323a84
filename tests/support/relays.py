"""A relay on loopback that can hang up between a request and its answer."""

import socket
import threading
from contextlib import suppress


class Relay:
    """Listens on a free port. `target` is a port on loopback, or the path of a Unix socket.

    Setting it leaves the open connections where they are, as a change of DNS does.
    """

    def __init__(self, target):
        self.target = target
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=256)
        self.port = self._listener.getsockname()[1]
        self._marker = None
        self._dropped = threading.Event()

    def __enter__(self):
        _in_background(self._accept)
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)

    def drop_an_answer(self, marker, seconds=30):
        """Deliver the next request that holds `marker`, and hang up when its answer comes."""
        self._dropped.clear()
        self._marker = marker
        is_dropped = self._dropped.wait(seconds)
        self._marker = None
        assert is_dropped, f"No request held {marker} in {seconds} s"

    def _accept(self):
        with suppress(OSError):
            while True:
                _in_background(self._serve, self._listener.accept()[0])

    def _serve(self, caller):
        target = self.target
        is_tcp = isinstance(target, int)
        callee = socket.socket(socket.AF_INET if is_tcp else socket.AF_UNIX)
        for each in (caller, callee) if is_tcp else (caller,):
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        doomed = threading.Event()
        with suppress(OSError):
            callee.connect(("127.0.0.1", target) if is_tcp else str(target))
            _in_background(self._carry_answers, callee, caller, doomed)
            while request := caller.recv(65536):
                if (marker := self._marker) and marker in request:
                    doomed.set()
                callee.sendall(request)
        _hang_up(caller, callee)

    def _carry_answers(self, callee, caller, doomed):
        with suppress(OSError):
            while answer := callee.recv(65536):
                if doomed.is_set():
                    self._marker = None
                    self._dropped.set()
                    break
                caller.sendall(answer)
        # Only the thread that reads requests closes, so that no descriptor is reused under it.
        with suppress(OSError):
            caller.shutdown(socket.SHUT_RDWR)


def _in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _hang_up(*sockets):
    for each in sockets:
        with each, suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
