"""A relay on loopback that can hang up between a request and its answer."""

import socket
import threading
from contextlib import contextmanager, suppress


class Relay:
    """Listens on a free port. `target` is a port on loopback, or the path of a Unix socket.

    Setting it leaves the open connections where they are, as a change of DNS does.
    """

    def __init__(self, target):
        self.target = target
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=256)
        self.port = self._listener.getsockname()[1]
        self._marker, self._is_in_answer = None, False
        self._dropped = threading.Event()
        self._flowing = threading.Event()
        self._flowing.set()

    def __enter__(self):
        _in_background(self._accept)
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)

    def drop_an_answer(self, marker, seconds=30, is_in_answer=False):
        """Deliver the next request that holds `marker`, and hang up when its answer comes.

        What a client sends on a WebSocket is masked, so there only the answer can hold a marker.
        """
        self._dropped.clear()
        self._is_in_answer, self._marker = is_in_answer, marker
        is_dropped = self._dropped.wait(seconds)
        self._marker = None
        assert is_dropped, f"Nothing held {marker} in {seconds} s"

    @contextmanager
    def frozen(self):
        """Carry no request during the block, while every connection stays open."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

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
                self._flowing.wait()
                callee.sendall(self._rewritten(request))
        _hang_up(caller, callee)

    def _rewritten(self, request):
        return request

    def _carry_answers(self, callee, caller, doomed):
        with suppress(OSError):
            while answer := callee.recv(65536):
                marker = self._is_in_answer and self._marker
                if doomed.is_set() or (marker and marker in answer):
                    self._marker = None
                    self._dropped.set()
                    break
                caller.sendall(answer)
        # Only the thread that reads requests closes, so that no descriptor is reused under it.
        with suppress(OSError):
            caller.shutdown(socket.SHUT_RDWR)


class Http10Relay(Relay):
    """It asks in HTTP/1.0, as nginx does by default, so an answer just ends with its connection."""

    def _rewritten(self, request):
        return request.replace(b" HTTP/1.1\r\n", b" HTTP/1.0\r\n", 1)


def _in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _hang_up(*sockets):
    for each in sockets:
        with each, suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
