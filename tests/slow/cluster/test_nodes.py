"""What only a Cluster can do: spread tables, move them, and lose one node of three."""

import subprocess
from functools import partial

import pytest

from service.ops.redis_checks import require_durable
from service.settings import Settings, SettingsError
from service.store.redis.connection import RedisClient
from tests.support.client import ok, refusal
from tests.support.outages import once_available
from tests.support.rig import SIGNING_KEY
from tests.support.servers import TAPETE, clean_env, wait_until


def tapete(*arguments, env, cwd):
    env = clean_env(TAPETE_SIGNING_KEY=SIGNING_KEY, **env)
    command = [TAPETE, *arguments]
    return subprocess.run(command, env=env, cwd=cwd, capture_output=True, text=True, timeout=60)


def one_on_each_node(cluster, client, **terms):
    """Tables in play, by node."""
    opened = [client.open(**terms) for _ in range(40)]
    tables = {cluster.holder(table.id): table for table in opened}
    assert len(tables) == len(cluster.nodes)
    for table in tables.values():
        table.join()
    return tables


def test_tables_are_spread_over_every_node_and_the_queue_is_on_none(cluster, client):
    tables = one_on_each_node(cluster, client, bots=[1]).values()
    assert {table.play_out()["status"] for table in tables} == {"finished"}
    wait_until(lambda: {t.id for t in tables} <= {each["id"] for each in client.listing()})
    assert [node.redis.keys("rq:*") for node in cluster.nodes] == [[], [], []]
    assert "tapete_feed_entries" in client.get("/metrics").text


def test_play_follows_a_shard_to_another_node(cluster, client):
    table = client.start(bots=[1])
    table.play_out(moves=2)
    before = cluster.holder(table.id)
    cluster.move_shard_of(table.id)
    assert cluster.holder(table.id) is not before
    assert table.play_out()["status"] == "finished"
    wait_until(lambda: table.id in {each["id"] for each in client.listing(status="finished")})


@pytest.mark.parametrize("number", [0])  # The node that REDIS_URL names.
def test_a_node_that_is_down_stops_only_its_own_tables(cluster, client, number):
    # A bot with a delay is woken by the timetable, not by the feed.
    tables = one_on_each_node(cluster, client, bots=[1], bot_delay=0.05)
    node = cluster.nodes[number]
    stopped = tables.pop(node)
    player = stopped.on_turn()
    action = player.view()["legal"][0]
    node.kill()
    try:
        assert refusal(player.act(action, "once")) == (503, "store_unavailable")
        for table in tables.values():
            assert table.play_out(moves=3)["turn"] >= 5
    finally:
        node.start()
        wait_until(node.is_serving)
    ok(once_available(partial(player.act, action, "once")))
    assert stopped.play_out(moves=3)["turn"] >= 7


def test_an_export_takes_every_node_s_tables_and_brings_them_back(cluster, client, site, tmp_path):
    tables = one_on_each_node(cluster, client)
    views = [table.view() for table in tables.values()]
    assert tapete("export", "backup", env=cluster.settings, cwd=tmp_path).returncode == 0
    for node, table in tables.items():
        node.redis.delete(*node.redis.keys(f"*:{table.id}"))
    done = tapete("import", "--keep-live", "backup", env=cluster.settings, cwd=tmp_path)
    assert (done.returncode, "Tables added: 3." in done.stdout) == (0, True), done
    assert tapete("rebuild", env=cluster.settings, cwd=tmp_path).returncode == 0
    assert [ok(table.get()) for table in tables.values()] == views


def test_an_unsafe_setting_is_noticed_on_any_node(cluster):
    redis_client = RedisClient(cluster.settings["REDIS_URL"], is_cluster=True)
    assert require_durable(Settings(), redis_client)
    for node in cluster.nodes:
        node.redis.config_set("appendfsync", "everysec")
        with pytest.raises(SettingsError, match="`appendfsync always`"):
            require_durable(Settings(), redis_client)
        node.redis.config_set("appendfsync", "always")


@pytest.mark.parametrize(
    ("command", "mistake", "advice"),
    [
        ("api", lambda _: {"TAPETE_QUEUE_URL": ""}, "needs TAPETE_QUEUE_URL"),
        ("serve", lambda _: {"REDIS_URL": ""}, "needs REDIS_URL"),
        ("serve", lambda _: {"TAPETE_REDIS_CLUSTER": ""}, "Set TAPETE_REDIS_CLUSTER=true"),
        ("worker", lambda url: {"TAPETE_QUEUE_URL": url}, "TAPETE_QUEUE_URL names a node"),
        ("rebuild", lambda _: {"TAPETE_REDIS_CLUSTER": ""}, "Set TAPETE_REDIS_CLUSTER=true"),
    ],
)
def test_settings_that_do_not_fit_a_cluster_are_named(cluster, tmp_path, command, mistake, advice):
    env = cluster.settings | mistake(cluster.settings["REDIS_URL"]) | {"PORT": 0}
    done = tapete(command, env=env, cwd=tmp_path)
    assert done.returncode
    assert advice in done.stderr
    assert "Traceback" not in done.stderr
