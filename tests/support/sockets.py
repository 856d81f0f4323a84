"""A client of the WebSocket, and a transport that takes HTTP's commands and streams over it."""

import json
import re
import socket
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.client import parse_headers

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.client import ENDED, PATIENCE_SECONDS
from tests.support.in_process import FlaskTransport


class Socket:
    def __init__(self, url, table_id, headers=None, **options):
        address = f"{url.replace('http', 'ws', 1)}/v1/tables/{table_id}/socket"
        self._opening = connect(address, additional_headers=headers, proxy=None, **options)
        self.connection = self._opening.__enter__()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._opening.__exit__(None, None, None)

    def __iter__(self):
        with suppress(ConnectionClosed):
            while True:
                yield self.next()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, *types, seconds=PATIENCE_SECONDS):
        """The next message, or the next that has one of these types."""
        while True:
            message = json.loads(self.connection.recv(seconds))
            if not types or message["type"] in types:
                return message

    def hello(self, token=None, **fields):
        self.send(type="hello", token=token, **fields)
        return self.next()

    def command(self, sent, **fields):
        self.send(type="command", id="c", sent=sent, **fields)
        return self.next("done", "refused")

    def close_code(self):
        list(self)
        return self.connection.close_code


def play_over_sockets(table, sockets, moves=2000):
    """Play a table that has no bots, from an unused socket for each seat. Return seat 0's view."""
    views = [each.hello(table.players[seat].token)["view"] for seat, each in enumerate(sockets)]
    for _ in range(moves):
        if views[0]["status"] in ENDED:
            break
        seat = views[0]["to_act"][0]
        sockets[seat].send(type="command", id="c", sent=views[seat]["legal"][0])
        got = [sockets[seat].next("done", "refused", "update") for _ in range(2)]
        done, update = sorted(got, key=lambda message: message["type"])
        assert done["type"] == "done", done
        views = [
            (update if each is sockets[seat] else each.next("update"))["view"] for each in sockets
        ]
    return views[0]


@contextmanager
def sockets_for(table, headers=None):
    """A socket for each of its players, to the server that the table's client uses."""
    url = str(table.client.base_url)
    with ExitStack() as stack:
        yield [stack.enter_context(Socket(url, table.id, headers)) for _ in table.players]


def socket_into(app, table_id, headers=None):
    """A socket to an application in this process, which serves it on a thread."""
    ours, theirs = socket.socketpair()

    def serve():
        with theirs, theirs.makefile("rb", buffering=0) as request:
            path = request.readline().split()[1].decode()
            environ = {"werkzeug.socket": theirs}
            app.test_client().get(
                path, headers=parse_headers(request).items(), environ_base=environ
            )

    threading.Thread(target=serve, daemon=True).start()
    return Socket("http://localhost", table_id, headers, sock=ours)


_COMMANDS = {
    "POST actions": lambda body: body,
    "POST resignation": lambda _: {"type": "resign"},
    "POST keys": lambda body: {"type": "key"} | body,
    "POST seats/./return": lambda _: {"type": "resume"},
    "DELETE seats/.": lambda _: {"type": "leave"},
}


class SocketTransport(FlaskTransport):
    """Lets a test that is written for HTTP check the socket. What only HTTP has stays with HTTP."""

    def handle_request(self, request):
        found = re.fullmatch(r"/v1/tables/(\w+)/(.+)", request.url.path)
        if not found or "ticket" in request.url.params or "Last-Event-ID" in request.headers:
            return super().handle_request(request)
        table_id, route = found[1], f"{request.method} {found[2]}"
        sent_for = next((_COMMANDS[each] for each in _COMMANDS if re.fullmatch(each, route)), None)
        if route != "GET stream" and not sent_for:
            return super().handle_request(request)
        self.prepare()
        language = {"Accept-Language": request.headers.get("Accept-Language", "en")}
        opened = socket_into(self.app, table_id, language)
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        first = opened.hello(token, **({} if sent_for else request.url.params))
        if first["type"] == "update" and not sent_for:
            headers = {"Content-Type": "text/event-stream"}
            return httpx.Response(200, headers=headers, stream=_AsStream(opened, first, request))
        with opened:
            if first["type"] == "refused":
                return _problem(first)
            if (seat := re.search(r"seats/(.)", route)) and first["view"]["seat"] != int(seat[1]):
                return super().handle_request(request)
            return self._command(opened, sent_for(json.loads(request.read() or "null")), request)

    def _command(self, opened, sent, request):
        answer = opened.command(
            sent,
            turn=request.url.params.get("turn"),
            key=request.headers.get("Idempotency-Key"),
            signature=request.headers.get("Tapete-Signature"),
        )
        if answer["type"] == "refused":
            return _problem(answer)
        receipt, service = answer["receipt"], self.rig.service
        stored = service.tables.at(receipt["table"], receipt["seq"]).state
        view = service.views.named(stored, None if sent["type"] == "leave" else receipt["seat"])
        self.work()
        return httpx.Response(200, json=view.model_dump(mode="json") | {"receipt": receipt})


def _problem(refused):
    problem, headers = refused["problem"], {"Content-Type": "application/problem+json"}
    return httpx.Response(problem["status"], headers=headers, content=json.dumps(problem))


class _AsStream(httpx.SyncByteStream):
    def __init__(self, opened, first, request):
        self._opened, self._first = opened, first
        self._from_now = "after" not in request.url.params

    def __iter__(self):
        yield f"id: {self._first['view']['seq']}\n".encode() * self._from_now + _sse(self._first)
        yield from (_sse(each) for each in self._opened if each["type"] != "refused")

    def close(self):
        self._opened.__exit__()


def _sse(message):
    if message["type"] != "update":
        return f"event: {message['type']}\ndata: {json.dumps(message)}\n\n".encode()
    parts = [
        f"id: {e['seq']}\nevent: {e['type']}\ndata: {json.dumps(e)}" for e in message["events"]
    ]
    parts += [f"event: view\ndata: {json.dumps(message['view'])}"] if message["view"] else []
    return "".join(f"{each}\n\n" for each in parts).encode()
