"""The socket under gunicorn: origins, rates, and clients that stall or die."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.roles import until_hung_up
from tests.support.servers import wait_until
from tests.support.sockets import Socket
from tests.support.wire import HANDSHAKE


def frame(text):
    """A mask of zeros leaves the text as it is."""
    return bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text


def status_of(api, table, **headers):
    try:
        with Socket(api.url, table.id, headers) as opened:
            assert opened.hello()["type"] == "update"
            return 101
    except InvalidStatus as refused:
        return refused.response.status_code


def test_only_its_own_origin_and_those_of_the_cors_setting_may_open_it(api, client):
    table = client.open()
    origins = {
        api.url: 101,
        "https://cards.example": 101,
        "https://b.example.org": 403,
        "null": 403,
    }
    for number, (origin, status) in enumerate(origins.items()):
        headers = {"Origin": origin, "X-Forwarded-For": f"203.0.113.{number}"}
        assert status_of(api, table, **headers) == status


def test_it_counts_as_a_stream_from_before_its_hello_until_it_closes(api, client, address):
    table, mine = client.open(), {"X-Forwarded-For": address}
    with Socket(api.url, table.id, mine), Socket(api.url, table.id, mine) as second:
        second.hello()
        assert status_of(api, table, **mine) == 429
    wait_until(lambda: status_of(api, table, **mine) == 101)


def test_commands_that_are_sent_at_once_are_answered_in_order_and_count_as_actions(
    api, client, address
):
    table = client.start()
    with Socket(api.url, table.id, {"X-Forwarded-For": address}) as opened:
        opened.hello(table.players[0].token)
        for number in range(100):
            opened.send(type="command", id=str(number), sent={"type": "resume"})
        answers = [opened.next() for _ in range(100)]
    assert [each["id"] for each in answers] == [*map(str, range(100))]
    assert [each["problem"]["code"] for each in answers] == ["not_away"] * 38 + [
        "rate_limited"
    ] * 62
    assert table.players[0].token not in api.log()


def test_a_client_that_answers_no_ping_or_reads_nothing_is_dropped_and_a_quiet_one_is_not(tight):
    with tight(stall_seconds=1, rate_limit="off") as api, api.client() as client:
        table = client.start()
        dead, deaf = (api.send(f"GET {table.path}/socket", *HANDSHAKE) for _ in range(2))
        with Socket(api.url, table.id, ping_interval=None) as quiet, deaf:
            quiet.hello()
            for each in (dead, deaf):
                assert each.recv(12) == b"HTTP/1.1 101"
                each.sendall(frame(b'{"type":"hello"}'))
            with pytest.raises(ConnectionError):  # noqa: PT012
                for _ in range(1_000_000):
                    deaf.sendall(frame(b"x") * 100)
            assert b"\x89\x00" in until_hung_up(dead)
            table.on_turn().move()
            assert quiet.next()["events"]
        assert not api.said("A request failed")
