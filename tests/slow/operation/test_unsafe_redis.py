"""No process starts on a Redis that is known to lose data."""

import subprocess
import sys

import pytest
from redis import Redis

from service.ops.redis_checks import check_durability
from service.settings import Settings, SettingsError
from tests.support.client import at_once
from tests.support.roles import Role, environment
from tests.support.servers import TAPETE, RedisServer, clean_env, wait_until


@pytest.fixture
def admin(tmp_path):
    with RedisServer(tmp_path / "redis") as server, Redis.from_url(server.url) as admin:
        admin.url = server.url
        yield admin


@pytest.mark.parametrize(
    ("name", "unsafe", "safe", "shows_in_info"),
    [
        ("appendonly", "no", "yes", True),
        ("appendfsync", "everysec", "always", False),
        ("no-appendfsync-on-rewrite", "yes", "no", False),
        ("maxmemory-policy", "allkeys-lru", "noeviction", True),
    ],
)
def test_the_setting_to_change_is_named(admin, name, unsafe, safe, shows_in_info):
    settings = Settings(REDIS_URL=admin.url)
    check_durability(settings)
    admin.config_set(name, unsafe)
    with pytest.raises(SettingsError, match=f"Give it `{name} {safe}`, or"):
        check_durability(settings)
    check_durability(Settings(REDIS_URL=admin.url, allow_unsafe_redis="on"))
    admin.execute_command("ACL", "SETUSER", "default", "-config")
    if shows_in_info:
        with pytest.raises(SettingsError, match=name):
            check_durability(settings)
    else:
        check_durability(settings)


def test_every_process_that_writes_refuses_to_start(admin, tmp_path):
    admin.config_set("appendfsync", "no")
    export = tmp_path / "export"
    env = clean_env(**environment(admin.url), PORT=0)
    subprocess.run([TAPETE, "export", export], env=env, check=True, capture_output=True)
    commands = [[TAPETE, each] for each in ("serve", "api", "worker")]
    commands += [[TAPETE, "import", export], [sys.executable, "-c", "import api.wsgi"]]

    def run(command):
        return lambda: subprocess.run(
            command, env=env, cwd=tmp_path, capture_output=True, text=True, timeout=60
        )

    for done in at_once([*map(run, commands)]):
        assert done.returncode, done
        assert "`appendfsync always`" in done.stderr


def test_a_process_that_started_while_redis_was_down_stops_once_it_sees_it(tmp_path):
    redis = RedisServer(tmp_path / "redis", "--appendonly", "no")
    command = [TAPETE, "worker", "--only", "feed"]
    with Role(command, tmp_path / "log", environment(redis.url)) as follower:
        wait_until(lambda: follower.said("Redis is not answering"))
        with redis:
            wait_until(lambda: follower.process.poll() is not None)
    assert "`appendonly yes`" in follower.log()
