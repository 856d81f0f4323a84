"""What no route of ours can be made to do, or only after minutes."""

from contextlib import closing

import gevent
import pytest
from gevent.socket import socketpair

from cli.hosting.http_plain import answer
from cli.hosting.http_socket import READ_BYTES, ClientSocket

GET = {"REQUEST_METHOD": "GET"}


@pytest.fixture
def ends():
    near, far = socketpair()
    client = ClientSocket(near, idle_seconds=0.05)
    yield client, far
    client.close()
    far.close()


def test_an_idle_client_is_given_up_on(ends):
    client, far = ends
    assert not client.await_request()
    far.sendall(b"GET")
    assert client.await_request()


def test_short_pauses_do_not_add_up_to_idling():
    near, far = socketpair()
    with far, closing(ClientSocket(near, idle_seconds=1)) as client:
        for _ in range(12):
            gevent.spawn_later(0.1, far.sendall, b"x")
            assert client.await_request()
            client.take(1)


def test_an_upload_that_is_always_ready_lets_the_others_run(ends):
    client, far = ends
    sender = gevent.spawn(far.sendall, bytes(2 * READ_BYTES))
    assert client.await_request()
    other = gevent.spawn(lambda: None)
    assert len(client.recv(10**6)) <= READ_BYTES
    assert other.ready()
    sender.kill()


@pytest.mark.parametrize("value", ["a\r\nSet-Cookie: b", "a\nb", "a\rb"])
def test_a_header_cannot_break_its_line(ends, value):
    def application(environ, start_response):
        start_response("200 OK", [("Location", value)])
        return []

    with pytest.raises(ValueError, match="line break"):
        answer(application, GET, ends[0], is_last=False)


def test_a_stream_that_fails_is_not_ended_as_if_it_were_whole(ends):
    def parts():
        yield b"one"
        yield b""
        raise RuntimeError("failed")

    def application(environ, start_response):
        start_response("200 OK", [])
        return parts()

    with pytest.raises(RuntimeError, match="failed"):
        answer(application, GET, ends[0], is_last=False)
    assert ends[1].recv(1000).endswith(b"chunked\r\n\r\n3\r\none\r\n")


def test_a_stream_is_closed_when_its_reader_has_gone(ends):
    client, far = ends
    parts = (b"more" for _ in range(10))
    far.close()
    with pytest.raises(BrokenPipeError):
        answer(lambda _, start: start("200 OK", []) or parts, GET, client, is_last=False)
    assert list(parts) == []
