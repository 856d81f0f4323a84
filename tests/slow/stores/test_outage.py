"""A server of its own, whose Redis can be taken away."""

import signal
from functools import partial

import httpx
import pytest

from tests.support.client import Client, at_once, ok, refusal
from tests.support.servers import RedisServer, Server, wait_until

# The server gives Redis 2 s. A caller that is kept for this long has not had a quick answer.
QUICK_SECONDS = 8


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("outage")) as store:
        yield store


@pytest.fixture(scope="module")
def client(tmp_path_factory, store):
    env = {"REDIS_URL": store.url, "TAPETE_HEARTBEAT_SECONDS": 0.1}
    server = Server(tmp_path_factory.mktemp("outage") / "data", env)
    with server, Client(server.url) as client:
        client.timeout = httpx.Timeout(QUICK_SECONDS)
        yield client


def assert_unavailable(client, player, action):
    reads = ("", "/events", "/moves", "/rounds", "/replay/1", "/stream")
    calls = [partial(player.get, path) for path in reads]
    calls += [partial(client.get, path) for path in ("/v1/tables", "/readyz")]
    calls += [
        partial(player.get, after=99, wait=30),
        partial(player.act, action, "once"),
        partial(client.post, "/v1/tables", json={"game": "truco", "seats": 2}),
    ]
    for answer in at_once(calls):
        assert refusal(answer) == (503, "store_unavailable")
        assert int(answer.headers["Retry-After"]) >= 1
    assert ok(client.get("/healthz"))
    assert ok(client.get("/v1/games"))


def assert_recovers(client, table, player, action):
    wait_until(lambda: client.get("/readyz").is_success)
    ok(player.act(action, "once"))
    assert [move["action"] for move in table.moves() if move["seat"] == player.seat] == [action]
    assert table.play_out(moves=2)["turn"] > 6, "The bots should be playing again"


def test_a_quiet_stream_has_heartbeats(client):
    with client.start().stream() as messages:
        assert [next(messages).event for _ in range(3)] == ["view", None, None]


def test_callers_get_a_quick_503_while_redis_is_down_and_play_on_after(client, store):
    table = client.start(seats=3, bots=[1, 2])
    player = table.on_turn()
    action = player.view()["legal"][0]
    with table.stream() as messages:
        store.kill()
        try:
            assert {message.event for message in messages} <= {"view", None}
            assert_unavailable(client, player, action)
        finally:
            store.start()
    assert_recovers(client, table, player, action)


def test_a_move_sent_while_redis_hangs_is_made_once_when_retried(client, store):
    table = client.start(seats=3, bots=[1, 2])
    player = table.on_turn()
    action = player.view()["legal"][0]
    store.process.send_signal(signal.SIGSTOP)
    try:
        assert_unavailable(client, player, action)
    finally:
        store.process.send_signal(signal.SIGCONT)
    assert_recovers(client, table, player, action)
