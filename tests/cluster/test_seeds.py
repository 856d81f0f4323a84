import pytest

from tests.operation.roles import Api
from tests.support.servers import wait_until


@pytest.mark.parametrize("number", [0, 2])
def test_a_process_starts_while_one_of_the_nodes_in_its_url_is_down(cluster, tmp_path, number):
    down = cluster.nodes[number]
    url = "redis://" + ",".join(f"127.0.0.1:{n.port}" for n in (down, cluster.nodes[1]))
    settings = {"redis_cluster": "on", "queue_url": cluster.queue.url}
    down.kill()
    try:
        with Api(tmp_path / "log", url, **settings) as api, api.client() as client:
            # Of eight shards some are on a node that is up, and only that node can say 404.
            statuses = {client.get(f"/v1/tables/0{n}{'0' * 22}").status_code for n in range(8)}
            assert statuses == {404, 503}
    finally:
        down.start()
        wait_until(down.is_serving)
