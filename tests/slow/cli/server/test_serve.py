import os
import re
import signal
import socket
import stat
import subprocess

import httpx
import pytest
import redis

from tests.slow.cli.server.processes import is_alive, living_groups
from tests.support.servers import TAPETE, RedisServer, Server, clean_env, wait_until

CHILDREN = ("redis", "api", "feed", "jobs-1")


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "my games") as server:
        yield server


def is_ready(server):
    try:
        return httpx.get(f"{server.url}/readyz", trust_env=False).status_code == 200
    except httpx.TransportError:
        return False


def groups_of(server):
    return {os.getpgid(server.pid(child)) for child in CHILDREN}


def store_of(server):
    return redis.Redis.from_url(server.redis_url, decode_responses=True)


def assert_everything_stops(server, signal_number):
    groups = groups_of(server)
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert connection.recv(4096).startswith(b"HTTP/1.1 200")
        assert server.stop(signal_number) == 0
    wait_until(lambda: not groups & living_groups())
    assert "Traceback" not in server.log()


def test_the_address_is_on_loopback_and_is_printed_once_ready(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert is_ready(server)
    assert "MonkeyPatchWarning" not in server.log()


def test_the_data_folder_and_its_key_are_private(server):
    key_file = server.data / "signing.key"
    assert re.fullmatch(r"[0-9a-f]{64}\n", key_file.read_text())
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    kept = [server.data, server.data / "run", *(server.data / "redis").rglob("*")]
    assert [path for path in kept if path.stat().st_mode & 0o077] == []
    assert server.signing_key not in server.log()


def test_a_second_server_on_the_same_folder_is_refused(server):
    redis_pid = server.pid("redis")
    command = [TAPETE, "serve", "--port", "0", "--data", server.data]
    second = subprocess.run(command, env=clean_env(), capture_output=True, text=True, timeout=60)
    assert second.returncode == 1
    assert "Another `tapete serve` is using" in second.stderr
    assert is_alive(redis_pid)
    assert is_ready(server)


def test_every_killed_child_is_restarted(own_server):
    store_of(own_server).set("trump", "7o")
    for child in CHILDREN:
        own_server.kill_child(child)
    wait_until(lambda: is_ready(own_server))
    assert all(is_alive(own_server.pid(child)) for child in CHILDREN)
    assert store_of(own_server).get("trump") == "7o"


def test_everything_stops_at_ctrl_c_despite_an_open_connection(own_server):
    assert_everything_stops(own_server, signal.SIGINT)


def test_a_killed_server_leaves_no_orphans_and_recovers_from_half_a_write(own_server):
    groups, key = groups_of(own_server), own_server.signing_key
    store_of(own_server).set("trump", "7o")
    own_server.kill()
    wait_until(lambda: not groups & living_groups())
    [tail] = (own_server.data / "redis/appendonlydir").glob("*.incr.aof")
    with tail.open("ab") as file:
        file.write(b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$5\r\ntrump\r\n$2\r\n1")
    own_server.start()
    assert store_of(own_server).get("trump") == "7o"
    assert own_server.signing_key == key


def test_a_given_redis_and_key_take_the_place_of_the_folders(tmp_path):
    with RedisServer(tmp_path / "redis") as given:
        env = {"REDIS_URL": given.url, "TAPETE_SIGNING_KEY": "ab" * 32, "TAPETE_BOT_PROCESSES": 2}
        with Server(tmp_path / "data", env) as server:
            assert store_of(server).dbsize() > 0
            assert is_alive(server.pid("jobs-2"))
    assert not (server.data / "redis").exists()
    assert not (server.data / "signing.key").exists()
