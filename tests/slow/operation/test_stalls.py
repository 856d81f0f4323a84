import json
import socket
import struct

import pytest

from tests.support.roles import BRISCA, until_hung_up
from tests.support.servers import wait_until

BODY = json.dumps(BRISCA).encode()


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
        wait_until(lambda: has_room(table), 10)


def test_a_stream_that_is_refused_or_only_asked_for_its_head_holds_no_place(client):
    table = client.open()
    for _ in range(3):
        assert client.head(f"{table.path}/stream").status_code == 200
        assert client.get(f"/v1/tables/{'0' * 24}/stream").status_code == 404
    assert has_room(table)


def test_a_reader_that_stops_reading_is_dropped(tight):
    # Heartbeats without a pause fill the socket's buffers, as a busy table would in time.
    hurried = tight(heartbeat_seconds=1e-6, stall_seconds=0.2, max_streams=1, trusted_proxies=1)
    with hurried, hurried.client("203.0.113.201") as client:
        table = client.open()
        request = f"GET {table.path}/stream", "X-Forwarded-For: 203.0.113.201"
        with hurried.send(*request) as reader:
            assert reader.recv(12) == b"HTTP/1.1 200"
            assert not has_room(table)
            wait_until(lambda: has_room(table), 30)
    assert [line for line in hurried.lines() if line["level"] == "error"] == []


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
def test_an_unfinished_upload_is_refused_and_hung_up_on(api, address, framing, sent, half_closes):
    upload = api.send("POST /v1/tables", framing, f"X-Forwarded-For: {address}", body=sent)
    if half_closes:
        upload.shutdown(socket.SHUT_WR)
    answer = until_hung_up(upload)
    assert answer.startswith(b"HTTP/1.1 400")
    assert answer.count(b"HTTP/1.1") == 1
    assert b'"code":"bad_request"' in answer
