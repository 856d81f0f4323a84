"""Redis as it is rented: a user with few rights, few connections, a self-signed certificate."""

import re
import subprocess
from functools import partial

import pytest
from redis import Redis

from cli.server.redis_program import find_redis
from service.errors import REDIS_ERRORS
from service.ops.redis_checks import redis_config_error
from service.settings import SettingsError, checked_settings
from service.store.redis import keys
from service.store.redis.connection import RedisClient
from tests import ROOT
from tests.support.client import Client, at_once, ok, refusal
from tests.support.ports import free_ports
from tests.support.rig import Rig
from tests.support.servers import TAPETE, Background, RedisServer, Server, clean_env, wait_until

PAGE = (ROOT / "docs/operator/stores.md").read_text()
DOCUMENTED_RIGHTS = re.search(r"ACL SETUSER tapete on >PASSWORD (.*)", PAGE)[1]


class Rented(RedisServer):
    def __init__(self, folder):
        super().__init__(folder)
        self.redis = Redis.from_url(self.url, protocol=2, decode_responses=True)
        self.user_url = self.url.replace("//", "//tapete:hunter2@", 1)

    def grant(self, rights):
        words = ("reset", "on", ">hunter2", *rights.split())
        self.redis.execute_command("ACL", "SETUSER", "tapete", *words)


@pytest.fixture
def rented(tmp_path):
    with Rented(tmp_path / "redis") as rented:
        yield rented


def test_a_user_with_no_channel_is_told_of_the_table_that_it_created(rented):
    rented.grant("~* +@all")
    rig = Rig(rented.user_url)
    assert rig.service.log.table_ids() == []
    table_id = rig.create()
    assert rig.service.log.table_ids() == [table_id]


def test_a_script_that_lacks_a_right_writes_nothing(rented):
    rented.grant(DOCUMENTED_RIGHTS)
    rig = Rig(rented.user_url)
    table_id, players = rig.start()
    indexes = rig.service.indexes
    record = partial(indexes.record, table_id, 1, due=1, position="p", facets=["f"], summary=b"s")
    move = partial(rig.to_move(players).act, key="once")
    before = {name: rig.redis.dump(name) for name in rig.redis.scan_iter()}
    for right, write in (("hset", move), ("zadd", record)):
        rented.grant(f"{DOCUMENTED_RIGHTS} -{right}")
        with pytest.raises(REDIS_ERRORS, match=rf"\+{right}"):
            write()
        assert {name: rig.redis.dump(name) for name in rig.redis.scan_iter()} == before


def test_a_projection_that_meets_a_key_of_the_wrong_type_writes_nothing(rig):
    rig.redis.set(keys.of_shard("00", "timetable"), "nonsense")
    rig.redis.xadd(keys.events("0" * 24), {"any": "entry"})
    with pytest.raises(REDIS_ERRORS, match="WRONGTYPE"):
        rig.service.indexes.record("0" * 24, 1, due=1, position="p", facets=["f"], summary=b"s")
    assert rig.redis.dbsize() == 2


@pytest.mark.parametrize(
    ("rights", "missing"),
    [
        ("~* +@all", "+publish &tapete:wake +subscribe &tapete:wake"),
        ("~rq:* &* +@all", "~tapete:*"),
        ("~tapete:* &* +@all", "~rq:*"),
        ("~* &* +@all -@scripting", "+eval"),
        ("~* &* +@all -@dangerous", "+info"),
        ("~* &* +@all -xadd -xautoclaim -xreadgroup", "+xadd +xautoclaim +xreadgroup"),
    ],
)
def test_the_missing_rights_are_named(rented, rights, missing):
    rented.grant(rights)
    assert f"rights: {missing}. " in redis_config_error(Rig(rented.user_url).service.settings)


def test_the_documented_rights_are_enough_and_are_checked_at_the_start_and_after(rented, tmp_path):
    env = {"REDIS_URL": rented.user_url}
    rented.grant("~* +@all")
    command = [TAPETE, "serve", "--port", "0", "--data", tmp_path / "data"]
    done = subprocess.run(command, env=clean_env(**env), capture_output=True, text=True, timeout=60)
    assert done.returncode
    assert "&tapete:wake" in done.stderr
    assert "hunter2" not in done.stderr

    rented.grant(DOCUMENTED_RIGHTS)
    rented.redis.acl_log_reset()
    with Server(tmp_path / "data", env) as server, Client(server.url) as client:
        table = client.start(bots=[1], turn_seconds=60)
        assert table.play_out()["status"] == "finished"
        ok(table.players[0].post("/disputes", {"round": 1, "reason": "Odd"}))
        wait_until(lambda: ok(table.get("/disputes"))["disputes"][0]["finding"])
        assert client.listing()
        assert client.get("/metrics").is_success
        assert rented.redis.acl_log() == []
        rented.grant("~* +@all")
        assert refusal(answer := client.get("/readyz")) == (503, "missing_rights")
        assert "&tapete:wake" in answer.json()["detail"]


def test_the_bound_on_connections_is_a_setting(rented):
    redis = Rig(rented.url, redis_connections=6).redis

    def release():
        wait_until(lambda: rented.redis.info("clients")["blocked_clients"] >= 6)
        rented.redis.rpush("cards", *range(12))

    at_once([release, *[partial(redis.blpop, "cards")] * 12])
    assert len(rented.redis.client_list()) == 1 + 6


def test_a_self_signed_certificate_works_as_documented_also_through_sentinel(tmp_path):
    (port, sentinel_port), pem, key = free_ports(2), tmp_path / "redis.pem", tmp_path / "key.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=elsewhere"
    subprocess.run([*make.split(), "-out", pem, "-keyout", key], check=True, capture_output=True)
    tls = ["--bind", "127.0.0.1", "--tls-cert-file", pem, "--tls-key-file", key]
    tls += ["--tls-ca-cert-file", pem, "--tls-auth-clients", "no", "--tls-replication", "yes"]
    (config := tmp_path / "sentinel.conf").write_text(
        f"sentinel monitor games 127.0.0.1 {port} 1\n"
    )
    watch = [find_redis(), config, "--sentinel", "--port", "0", "--tls-port", str(sentinel_port)]
    with (
        RedisServer(tmp_path / "redis", *tls, "--tls-port", str(port)),
        Background([*watch, *tls], tmp_path / "sentinel.log", cwd=tmp_path) as sentinel,
    ):
        wait_until(lambda: "+monitor" in sentinel.log())
        direct = f"rediss://127.0.0.1:{port}"
        with pytest.raises(REDIS_ERRORS, match="CERTIFICATE_VERIFY_FAILED"):
            RedisClient(direct).redis.ping()
        for url in (direct, f"rediss+sentinel://127.0.0.1:{sentinel_port}/games"):
            for query in ("ssl_ca_certs=FILE&ssl_check_hostname=false", "ssl_cert_reqs=none"):
                assert f"`?{query}`" in PAGE
                rig = Rig(f"{url}?{query.replace('FILE', str(pem))}")
                assert len(rig.play(rig.start()[1], moves=2)) == 2


CLUSTER = {"TAPETE_REDIS_CLUSTER": "on", "TAPETE_QUEUE_URL": "redis://queue"}


@pytest.mark.parametrize(
    ("url", "env", "advice"),
    [
        ("redis://:hunter2@a:1,b:2", {}, "names several hosts"),
        ("redis://a:1,b:hunter2", CLUSTER, "must look like"),
        ("redis://a:1,", CLUSTER, "must look like"),
        ("redis+sentinel://:hunter2@a:1,b:2", {}, "must look like"),
        ("redis+sentinel://a/games/hunter2", {}, "must look like"),
        ("redis+sentinel://a/games", CLUSTER, "names Sentinels"),
        ("", {"TAPETE_WAIT_REPLICAS": "1"}, "needs a REDIS_URL"),
    ],
)
def test_redis_settings_that_cannot_work_are_refused(monkeypatch, url, env, advice):
    for name, value in ({"REDIS_URL": url} | env).items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=advice) as refused:
        checked_settings()
    assert "hunter2" not in str(refused.value)
