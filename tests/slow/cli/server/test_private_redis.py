import stat

import click
import pytest
import redis

from cli.server.private_redis import PrivateRedis
from tests.support.servers import RedisServer

DEEP = "/".join(["a rather long folder name"] * 5)


def connect(url):
    return redis.Redis.from_url(url, decode_responses=True)


def test_every_write_is_synced_and_nothing_is_evicted(tmp_path):
    with RedisServer(tmp_path) as server:
        config = connect(server.url).config_get("append*", "maxmemory-policy", "port")
    assert (config["appendonly"], config["appendfsync"]) == ("yes", "always")
    assert config["maxmemory-policy"] == "noeviction"
    assert config["port"] == "0"


@pytest.mark.parametrize("name", ["a b", "ñ%20?#'\"", DEEP], ids=["space", "marks", "deep"])
def test_writes_outlive_a_kill_in_any_folder(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("r") / name
    with RedisServer(folder) as server:
        connect(server.url).set("trump", "7o")
        assert stat.S_IMODE(PrivateRedis(folder).socket.stat().st_mode) == 0o600
        server.kill()
        server.start()
        assert connect(server.url).get("trump") == "7o"
    assert (folder / "appendonlydir").is_dir()


def test_a_socket_folder_outside_the_data_folder_is_removed(tmp_path):
    private = PrivateRedis(tmp_path / DEEP)
    with private.prepared():
        assert stat.S_IMODE(private.socket.parent.stat().st_mode) == 0o700
    assert not private.socket.parent.exists()


def test_a_socket_folder_that_others_can_enter_is_refused(tmp_path):
    private = PrivateRedis(tmp_path / DEEP)
    with private.prepared():
        private.socket.parent.chmod(0o777)
        with pytest.raises(click.ClickException, match="not private"), private.prepared():
            pass


def test_the_shared_test_redis_is_a_real_one(redis_url):
    assert int(str(connect(redis_url).info()["redis_version"]).split(".")[0]) >= 7
