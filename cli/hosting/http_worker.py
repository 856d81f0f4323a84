"""gunicorn's gevent worker: home to some tables, quick at plain requests, short with stalls."""

import socket
import sys
from typing import Any

import gevent
from gevent.pool import Group
from gunicorn.workers.ggevent import GeventWorker

from api import CUT_SHORT
from cli.hosting.http_plain import answer, take_plain_request
from cli.hosting.http_socket import ClientSocket


class Worker(GeventWorker):  # type: ignore[misc]
    home: int

    def run(self) -> None:
        keeping = gevent.spawn(self._keep_home)
        super().run()
        keeping.join()

    def handle_exit(self, sig: int, frame: object) -> None:
        super().handle_exit(sig, frame)
        self.app.homes.mark(self.home, is_present=False)

    def _keep_home(self) -> None:
        """Serve what the other processes send, until told to stop."""
        homes, guests = self.app.homes, Group()
        while self.alive:
            homes.mark(self.home, is_present=len(guests) < self.worker_connections)
            if arrival := homes.next_arrival(self.home):
                sock, unused = arrival
                guests.spawn(self.handle, self.sockets[0], sock, None, unused)
        guests.join(self.cfg.graceful_timeout)

    def handle(
        self, listener: socket.socket, sock: socket.socket, addr: Any, unused: bytes = b""
    ) -> None:
        client = ClientSocket(sock, self.cfg.keepalive, unused)
        try:
            addr = addr or sock.getpeername()
            if self._serve_while_plain(client, _connection_environ(sock, addr)):
                super().handle(listener, client, addr)
        except OSError as error:
            self.log.debug("A client was lost: %s", error)
        except Exception:
            self.log.exception("An answer could not be completed")
        finally:
            client.close()

    def _serve_while_plain(self, client: ClientSocket, connection: dict[str, Any]) -> bool:
        """Whether a request is waiting that is not plain. gunicorn then keeps the connection."""
        settings = self.app.settings
        client.settimeout(settings.stall_seconds)
        while client.await_request() and not self.app.homes.send_away(client, self.home):
            environ = take_plain_request(client, settings.max_body_bytes)
            if environ is None:
                return True
            environ.update(connection)
            if environ["PATH_INFO"].endswith("/stream"):
                client.notice_a_lost_reader(settings.stall_seconds)
            is_last = CUT_SHORT in environ or not self.alive
            answer(self.wsgi, environ, client, is_last=is_last)
            if is_last:
                break
        return False

    def handle_request(self, listener_name: Any, req: Any, client: ClientSocket, addr: Any) -> None:
        client.settimeout(self.app.settings.stall_seconds)
        if req.path.endswith("/stream"):
            client.notice_a_lost_reader(self.app.settings.stall_seconds)
        try:
            super().handle_request(listener_name, req, client, addr)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's own signal to close the connection
        # Between requests, gunicorn's keep-alive timeout applies.
        client.settimeout(None)


def _connection_environ(sock: socket.socket, addr: Any) -> dict[str, Any]:
    host, port, *_ = sock.getsockname()
    return {
        "SCRIPT_NAME": "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": addr[0],
        "wsgi.version": (1, 0),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
