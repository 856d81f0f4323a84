"""HTTP on the wire."""

import json
import socket
import time
from contextlib import closing

import pytest

from tests.support.roles import BRISCA, until_hung_up
from tests.support.servers import wait_until
from tests.support.wire import Wire, written

BODY = json.dumps(BRISCA).encode()
CHUNKED = b"%x\r\n%b\r\n0\r\n\r\n" % (len(BODY), BODY)


@pytest.fixture(scope="module")
def api(tight):
    api = tight(rate_limit="off", cors_origins="*", trusted_proxies=1, stall_seconds=3600)
    api.env["SCRIPT_NAME"] = "/left-by-some-other-program"
    with api:
        yield api


@pytest.fixture
def connect(api):
    wires = []
    yield lambda: wires.append(Wire(api.port)) or wires[-1]
    for wire in wires:
        wire.close()


@pytest.fixture
def wire(connect):
    return connect()


@pytest.fixture(scope="module")
def ended(api):
    with api.client() as client:
        table = client.start()
        table.play_out()
    return table


@pytest.mark.parametrize(
    ("status", "line", "headers", "body"),
    [
        (200, "GET /v1/games", [], b""),
        (200, "HEAD /v1/games", [], b""),
        (200, "GET /", [], b""),
        (206, "GET /static/icon.svg", ["Range: bytes=3-9"], b""),
        (304, "GET /", ["If-None-Match: *"], b""),
        (200, "GET /docs", [], b""),
        (200, "GET {table}", ["Connection: Keep-Alive"], b""),
        (200, "GET {table}/events?limit=2&after=%31", ["Accept-Language: es"], b""),
        (200, "GET {table}/stream", ["Last-Event-ID: 3"], b""),
        (200, "HEAD {table}/stream", [], b""),
        (200, "OPTIONS {table}/actions", ["Origin: https://cards.example"], b""),
        (200, "GET {table}", ["Last_Event_ID: x", "Script_Name: /elsewhere"], b""),
        (201, "POST /v1/tables", ["Idempotency-Key: one-and-the-same-table"], BODY),
        (400, "POST /v1/tables", [], b"{"),
        (401, "GET {table}", ["Authorization: Bearer a", "Authorization: Bearer b"], b""),
        (404, "GET /v1/tables/none", [], b""),
        (404, "GET /nowhere", [], b""),
        (405, "DELETE /v1/games", [], b""),
        (422, "GET {table}?%C3%B1=1", [], b""),
    ],
)
def test_each_kind_of_answer_leaves_the_connection_usable(wire, ended, status, line, headers, body):
    assert wire.ask(written(line.format(table=ended.path), *headers, body=body))[0] == status
    assert wire.ask(written("GET /healthz"))[2] == b'{"status":"ok"}\n'


def test_pipelined_requests_are_answered_in_order(connect):
    wire = connect()
    chunked = written("POST /v1/tables", "Transfer-Encoding: chunked") + CHUNKED
    declared = written("POST /v1/tables", body=BODY)
    wire.socket.sendall(declared + written("GET /none") + chunked + written("PUT /") + declared)
    assert [wire.answer()[0] for _ in range(5)] == [201, 404, 201, 405, 201]


@pytest.mark.parametrize("cut", [2, 30, -len(BODY) - 1, -len(BODY), -1])
def test_a_request_may_come_in_pieces(wire, cut):
    request = written("POST /v1/tables", body=BODY)
    wire.socket.sendall(request[:cut])
    time.sleep(0.05)
    wire.socket.sendall(request[cut:])
    assert wire.answer()[0] == 201


@pytest.mark.parametrize("padding", [0, 2000], ids=["small", "over the limit"])
def test_a_body_that_no_route_reads_is_not_taken_for_a_request(wire, padding):
    smuggled = written("GET /v1/games") + b" " * padding
    assert wire.ask(written("POST /none", body=smuggled))[0] == 404
    assert wire.ask(written("GET /healthz"))[2] == b'{"status":"ok"}\n'


@pytest.mark.parametrize(
    "headers",
    [
        ["Content-Length: 5", "Transfer-Encoding: chunked"],
        ["Content-Length: 5", "Content-Length: 5"],
        ["Content-Length: +5"],
        ["Content-Length: -1"],
        ["Content-Length: " + "0" * 5000],
        ["Content-Length : 5"],
        ["Transfer-Encoding: gzip"],
        ["X-One: a\nContent-Length: 5"],
        ["X-One: a", " Content-Length: 5"],
        ["X-Long: " + "x" * 9000],
    ],
    ids=lambda headers: " ".join(headers)[:50],
)
def test_a_request_whose_end_is_in_doubt_is_refused_and_hung_up_on(wire, headers):
    wire.socket.sendall(written("GET /healthz", *headers) + b"0\r\n\r\n" + written("GET /healthz"))
    received = until_hung_up(wire.socket)
    assert received.startswith((b"HTTP/1.1 4", b"HTTP/1.1 501"))
    assert b'"status":"ok"' not in received


def test_a_body_over_the_limit_is_not_waited_for(api):
    with api.send("POST /v1/tables", "Content-Length: 1025") as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_path_is_decoded_or_tidied(wire):
    status, headers, _ = wire.ask(written("GET /v1/%2Fgames", "X-Forwarded-Proto: https"))
    assert (status, headers["location"]) == (308, "https://localhost/v1/games")
    assert wire.ask(written("GET /v1/%67ames"))[0] == 200


def test_a_server_that_is_stopping_says_so_on_a_busy_connection(tight):
    with tight() as stopping, closing((wire := Wire(stopping.port)).socket):
        assert wire.ask(written("GET /healthz"))[1]["connection"] == "keep-alive"
        stopping.process.terminate()
        wait_until(lambda: wire.ask(written("GET /healthz"))[1].get("connection") == "close")
        assert until_hung_up(wire.socket) == b""


def test_an_overlong_path_is_refused(wire):
    assert wire.ask(written("GET /" + "x" * 5000))[0] in (400, 414)


def test_a_client_that_expects_100_continue_is_told_to_go_on(wire):
    request = written("POST /v1/tables", "Expect: 100-continue", body=BODY)
    wire.socket.sendall(request.removesuffix(BODY))
    assert wire.socket.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    wire.socket.sendall(BODY)
    assert wire.answer()[0] == 201


@pytest.mark.parametrize(
    "request_", [written("GET /healthz", "Connection: close"), b"GET /healthz HTTP/1.0\r\n\r\n"]
)
def test_a_client_that_wants_one_answer_is_hung_up_on(wire, request_):
    wire.socket.sendall(request_)
    assert until_hung_up(wire.socket).endswith(b'{"status":"ok"}\n')


def test_an_answer_larger_than_the_sockets_buffers_arrives_whole(api):
    with api.send("GET /v1/tables/none/stream", body=written("GET /openapi.json")) as connection:
        connection.shutdown(socket.SHUT_WR)
        document = until_hung_up(connection).rpartition(b"\r\n\r\n")[2]
    assert len(document) > 2 * 32 * 1024
    assert json.loads(document)["info"]["title"] == "Tapete"


def test_none_of_this_is_logged_as_an_error(api):
    api.send("GET /openapi.json").close()
    with api.client() as client:
        assert client.get("/healthz").status_code == 200
    assert [line for line in api.lines() if line["level"] == "error"] == []
