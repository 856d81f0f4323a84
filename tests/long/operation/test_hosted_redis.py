import pytest

from tests.slow.operation.test_hosted_redis import Rented
from tests.support.client import Client, at_once
from tests.support.servers import Server


@pytest.fixture
def rented(tmp_path):
    with Rented(tmp_path / "redis") as rented:
        yield rented


def test_a_busy_server_with_two_job_workers_leaves_room_among_twenty_clients(rented, tmp_path):
    rented.redis.config_set("maxclients", 20)
    env = {"REDIS_URL": rented.url, "TAPETE_BOT_PROCESSES": 2}
    with Server(tmp_path / "data", env) as server, Client(server.url) as client:

        def play():
            client.start(bots=[1]).play_out(moves=4)

        def browse():
            for path in ("/v1/tables", "/readyz", "/metrics", "/v1/keys") * 3:
                client.get(path).raise_for_status()

        at_once([play, browse] * 25)
        found = rented.redis.info()
    assert found["rejected_connections"] == 0
    assert found["connected_clients"] < 20
