import json
import socket
import struct
import time
from contextlib import closing

import pytest

from tests.support.client import Table
from tests.support.roles import BRISCA, until_hung_up
from tests.support.servers import wait_until
from tests.support.wire import Wire, written

BODY = json.dumps(BRISCA).encode()


@pytest.fixture(scope="module")
def impatient(tight):
    # Heartbeats without a pause fill a socket's buffers, as a busy table would in time.
    with tight(stall_seconds=1, heartbeat_seconds=1e-6, max_streams=1, trusted_proxies=1) as api:
        yield api


def has_room(table):
    return table.get(after=0, wait=1).status_code == 200


@pytest.mark.parametrize("linger", [0, 1], ids=["closed", "reset"])
def test_a_reader_that_vanishes_gives_up_its_place(api, client, address, linger):
    table = client.open()
    with table.stream():
        with api.send(f"GET {table.path}/stream", f"X-Forwarded-For: {address}") as reader:
            assert reader.recv(12) == b"HTTP/1.1 200"
            assert not has_room(table)
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", linger, 0))
        wait_until(lambda: has_room(table))


def test_a_stream_that_is_refused_or_only_asked_for_its_head_holds_no_place(client):
    table = client.open()
    for _ in range(3):
        assert client.head(f"{table.path}/stream").status_code == 200
        assert client.get(f"/v1/tables/{'0' * 24}/stream").status_code == 404
    assert has_room(table)


def test_a_reader_that_stops_reading_is_dropped(client, impatient, address):
    table = client.open()
    request = f"GET {table.path}/stream", f"X-Forwarded-For: {address}"
    with impatient.send(*request) as reader, impatient.client(address) as same_client:
        assert reader.recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: has_room(Table(same_client, table.id)))
        assert until_hung_up(reader)
    assert [line for line in impatient.lines() if line["level"] == "error"] == []


@pytest.mark.parametrize(
    ("framing", "sent"),
    [
        ("Content-Length: 100", BODY),
        ("Transfer-Encoding: chunked", b"64\r\n" + BODY),
        ("Transfer-Encoding: chunked", b"zz\r\n" + BODY),
    ],
    ids=["declared", "chunked", "broken chunk"],
)
@pytest.mark.parametrize("half_closes", [False, True], ids=["stalls", "ends"])
def test_an_unfinished_upload_is_refused_and_hung_up_on(
    impatient, address, framing, sent, half_closes
):
    upload = impatient.send("POST /v1/tables", framing, f"X-Forwarded-For: {address}", body=sent)
    if half_closes:
        upload.shutdown(socket.SHUT_WR)
    answer = until_hung_up(upload)
    assert answer.startswith(b"HTTP/1.1 400")
    assert answer.count(b"HTTP/1.1") == 1
    assert b'"code":"bad_request"' in answer


def test_a_connection_may_idle_for_longer_than_a_request_may_stall(impatient):
    with closing(Wire(impatient.port)) as wire:
        wire.ask(written("GET /healthz"))
        time.sleep(1.3)
        assert wire.ask(written("GET /healthz"))[0] == 200
