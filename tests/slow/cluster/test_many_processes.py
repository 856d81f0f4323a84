"""Two of `tapete api` and two of `tapete worker`, on one Redis."""

import re
from collections import Counter
from contextlib import ExitStack
from functools import partial

import pytest

from tests.support.client import SHORT_GAMES, Client, Viewer, at_once, ok
from tests.support.rig import SIGNING_KEY
from tests.support.servers import TAPETE, Background, RedisServer, wait_until


@pytest.fixture(scope="module")
def clients(tmp_path_factory):
    """One for each API."""
    folder = tmp_path_factory.mktemp("processes")
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder / "redis"))
        # With no heartbeat, only a wake-up can bring a stream its news.
        env = {"REDIS_URL": redis.url, "TAPETE_SIGNING_KEY": SIGNING_KEY}
        env |= {"TAPETE_HEARTBEAT_SECONDS": 3600}

        def run(name, *command):
            return stack.enter_context(Background([TAPETE, *command], folder / name, env))

        def client_of(api):
            port = wait_until(lambda: re.search(r"port (\d+)\n", api.log()))[1]
            return stack.enter_context(Client(f"http://127.0.0.1:{port}"))

        apis = [run(f"api-{number}", "api", "--port", "0") for number in range(2)]
        for number in range(2):
            run(f"worker-{number}", "worker")
        clients = [client_of(api) for api in apis]
        wait_until(lambda: all(client.get("/readyz").is_success for client in clients))
        yield clients


def test_moves_through_one_api_reach_a_stream_on_the_other(clients):
    table = clients[0].start()
    with Viewer(clients[1], table.id).stream(after=0) as messages:
        table.play_out()
        heard = [
            message.data for message in messages if message.event not in ("view", "presence", None)
        ]
    assert heard == table.events()


def test_a_race_between_the_apis_makes_one_move(clients):
    table = clients[0].start()
    for made in range(1, 11):
        player = table.on_turn()
        view = player.view()
        posts = [
            partial(Viewer(client, table.id, player.token).post, "/actions", action)
            for client in clients
            for action in view["legal"]
        ]
        answers = at_once([partial(post, turn=view["turn"]) for post in posts])
        assert Counter(answer.status_code for answer in answers) == {200: 1, 409: len(posts) - 1}
        assert len(table.moves()) == made


def test_rival_workers_make_one_bot_move_a_turn(clients):
    tables = {game: clients[0].open(game, 4, bots=range(4)) for game in SHORT_GAMES}
    for table in tables.values():
        table.wait_for(lambda view: view["status"] == "finished")
        assert ok(table.get("/audit"))["valid"]
    plays = [move for move in tables["brisca"].moves(round=1) if move["action"]["type"] == "play"]
    assert Counter(move["seat"] for move in plays) == dict.fromkeys(range(4), 10)
