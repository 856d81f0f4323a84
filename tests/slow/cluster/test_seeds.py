import pytest

from tests.support.rig import Rig
from tests.support.roles import Api
from tests.support.servers import wait_until


@pytest.mark.parametrize("number", [0])
def test_a_process_starts_while_one_of_the_nodes_in_its_url_is_down(cluster, tmp_path, number):
    down = cluster.nodes[number]
    url = "redis://" + ",".join(f"127.0.0.1:{n.port}" for n in (down, cluster.nodes[1]))
    settings = {"redis_cluster": "on", "queue_url": cluster.queue.url}
    rig = Rig(url, **settings)
    tables = [rig.create() for _ in range(60)]
    down.kill()
    try:
        with Api(tmp_path / "log", url, **settings) as api, api.client() as client:
            one_a_shard = {table_id[:2]: table_id for table_id in tables}.values()
            statuses = {client.get(f"/v1/tables/{each}").status_code for each in one_a_shard}
            assert statuses == {200, 503}
    finally:
        down.start()
        wait_until(down.is_serving)
