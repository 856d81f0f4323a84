"""A Redis that is full, frozen or damaged, and a service that was down, under `tapete serve`."""

import os
import re
import resource
import signal
import subprocess
from contextlib import contextmanager
from functools import partial

import pytest

from api.app import create_app
from service.store.redis import keys
from service.store.redis.connection import connect
from tests import ROOT
from tests.support.client import Client, at_once, ok, refusal
from tests.support.rig import Rig
from tests.support.servers import TAPETE, RedisServer, Server, clean_env, wait_until

OPERATOR = "an-admin-token-for-these-tests-alone"
UNAVAILABLE = (503, "store_unavailable")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data = tmp_path_factory.mktemp("site") / "data"
    # With one shard, every table is a neighbour of a corrupt one.
    with Server(data, {"TAPETE_ADMIN_TOKEN": OPERATOR, "TAPETE_SHARDS": 1}) as server:
        yield server


@pytest.fixture
def client(site):
    with Client(site.url) as client:
        wait_until(lambda: client.get("/readyz").is_success)
        yield client


@pytest.fixture
def redis(site):
    with connect(site.redis_url) as redis:
        yield redis


def next_move(table):
    player = table.on_turn()
    return partial(player.act, player.view()["legal"][0], "once")


def all_that_is_kept(redis):
    return {name: redis.xrange(name) for name in redis.scan_iter("tapete:{??}:*")}


@contextmanager
def full(redis):
    redis.config_set("maxmemory", 1)
    try:
        yield
    finally:
        redis.config_set("maxmemory", 0)


def test_out_of_memory_writes_are_refused_whole_and_reads_go_on(client, redis):
    waiting, table = client.open(), client.start()
    move, view = next_move(table), table.view()
    bots = client.open(bots=[0, 1], bot_delay=0.05)
    with full(redis):
        before = all_that_is_kept(redis)
        create = partial(client.post, "/v1/tables", json={"game": "brisca", "seats": 2})
        for answer in (move(), create(), waiting.post("/seats", {"name": "guest"})):
            assert (refusal(answer), answer.headers["Retry-After"]) == (UNAVAILABLE, "1")
        wait_until(lambda: client.get("/readyz").status_code == 503)
        assert table.view() == view
        for path in ("/healthz", "/metrics", "/v1/tables", f"{table.path}/events"):
            assert client.get(path).status_code == 200, path
        assert all_that_is_kept(redis) == before
    assert ok(move()) == ok(move())
    assert len(table.moves()) == 1
    bots.wait_for(lambda view: view["status"] == "finished")


def figure(client, name):
    found = re.search(rf"^{re.escape(name)} (.+)$", client.get("/metrics").text, re.MULTILINE)
    return float(found[1]) if found else 0


def test_a_full_redis_is_called_full_and_counted_and_still_serves_records(client, redis):
    ended = client.start("truco")
    ended.play_out()
    record, move = ok(ended.get("/record")), next_move(client.start())
    script = (ROOT / "docs/examples/brisca.json").read_bytes()
    refusals = 'tapete_refusals_total{code="store_unavailable"}'
    before = figure(client, refusals)
    with full(redis):
        assert ok(ended.get("/record")) == record
        assert ok(ended.get("/audit"))["valid"]
        assert ok(client.post("/v1/audits", json=record))["valid"]
        ok(client.post("/v1/referee", content=script))
        ok(client.get("/v1/keys"))
        for answer in (move(), move(), move()):
            assert refusal(answer) == UNAVAILABLE
            assert "is full" in answer.json()["detail"]
        assert figure(client, refusals) == before + 3
        assert figure(client, "tapete_redis_memory_limit_bytes") == 1
        assert figure(client, "tapete_redis_memory_used_bytes") > 100_000
        wait_until(lambda: "is full" in client.get("/readyz").text)
    assert figure(client, refusals) == before + 3


def test_rates_are_still_limited_across_processes_while_redis_is_full(rig):
    meters = [rig.another_process().meters for _ in range(3)]
    with full(rig.redis):
        assert [bool(each.charge("one", 1, 2, 60_000)) for each in meters] == [False, False, True]


def test_a_meter_from_before_redis_clock_was_set_back_lasts_one_window(rig):
    rig.redis.set(keys.derived("meter", "one"), 2, px=660_000)
    assert rig.service.meters.charge("one", 1, 2, 60_000) == 60_000
    assert rig.redis.pttl(keys.derived("meter", "one")) <= 60_000


def test_serve_cuts_a_tail_of_zeros_off_the_log_and_keeps_a_copy(site, client):
    table = client.start()
    table.play_out(moves=3)
    before = table.view()
    site.stop()
    (log,) = site.data.glob("redis/appendonlydir/*.incr.aof")
    damaged = log.read_bytes() + b"*3\r\n$3\r\nSE" + bytes(3_000_000)
    log.write_bytes(damaged)
    site.start()
    assert table.view() == before
    (copy,) = site.data.glob("redis/*.damaged-*")
    assert copy.read_bytes() == damaged
    assert str(copy) in site.log_of_this_run()


def test_zeros_that_data_follows_are_left_for_the_operator(tmp_path):
    with RedisServer(tmp_path / "redis") as server, connect(server.url) as redis:
        redis.set("trump", "7o")
    (log,) = tmp_path.glob("redis/appendonlydir/*.incr.aof")
    damaged = log.read_bytes() + bytes(4096) + log.read_bytes()
    log.write_bytes(damaged)
    command = [TAPETE, "serve", "--data", tmp_path, "--port", "0"]
    result = subprocess.run(command, env=clean_env(), capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert '"Damaged files" in docs/operator/backup.md' in result.stderr
    assert log.read_bytes() == damaged


def test_a_damaged_length_is_not_taken_for_a_torn_write(tmp_path):
    with RedisServer(tmp_path / "redis") as server, connect(server.url) as redis:
        for name in ("trump", "lead"):
            redis.set(name, "7o" * 50)
    (log,) = tmp_path.glob("redis/appendonlydir/*.incr.aof")
    log.write_bytes(damaged := log.read_bytes().replace(b"$100", b"$900", 1))
    command = [TAPETE, "serve", "--data", tmp_path, "--port", "0"]
    result = subprocess.run(command, env=clean_env(), capture_output=True, text=True, timeout=60)
    assert (result.returncode, "has a wrong length" in result.stderr) == (1, True)
    assert log.read_bytes() == damaged


def test_out_of_memory_the_append_itself_writes_nothing(rig):
    table_id, players = rig.start(turn_seconds=60)
    mover = rig.to_move(players)
    # The rate limit's meter would be written all the same.
    http = create_app(rig.another_process(rate_limit=False)).test_client()
    before = {name: rig.redis.dump(name) for name in rig.redis.scan_iter()}
    with full(rig.redis):
        assert post_a_move(http, mover).status_code == 503
    assert {name: rig.redis.dump(name) for name in rig.redis.scan_iter()} == before
    assert post_a_move(http, mover).json["id"] == table_id


def post_a_move(http, player):
    action = player.view().legal[0].model_dump(mode="json")
    headers = {"Authorization": f"Bearer {player.token}", "Idempotency-Key": "once"}
    return http.post(f"/v1/tables/{player.table_id}/actions", json=action, headers=headers)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux has prlimit")
def test_a_move_that_only_partly_fits_on_the_disk_is_refused_and_leaves_no_trace(tmp_path):
    with RedisServer(tmp_path) as server:
        rig = Rig(server.url, rate_limit=False)
        http = create_app(rig.service).test_client()
        _, players = rig.start()
        rig.play(players, moves=10)
        mover, before = rig.to_move(players), all_that_is_kept(rig.redis)
        (log,) = tmp_path.glob("appendonlydir/*.incr.aof")
        room = log.stat().st_size + 100
        resource.prlimit(server.process.pid, resource.RLIMIT_CORE, (0, 0))
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, room))

        assert post_a_move(http, mover).status_code == 503

        server.restart()
        assert all_that_is_kept(rig.redis) == before
        assert post_a_move(http, mover).status_code == 200


def test_a_frozen_redis_gives_a_503_instead_of_a_hang(site, client):
    table = client.start()
    move, pid = next_move(table), site.pid("redis")
    os.kill(pid, signal.SIGSTOP)
    try:
        answers = at_once([move, table.get, partial(client.get, "/readyz")] * 10)
        assert {refusal(answer) for answer in answers} == {UNAVAILABLE}
        assert client.get("/healthz").status_code == 200
    finally:
        os.kill(pid, signal.SIGCONT)
    ok(move())
    assert len(table.moves()) == 1


def test_a_corrupt_table_is_set_aside_and_holds_up_no_other(client, redis):
    corrupt = client.open(bots=[0, 1], bot_delay=0.2, options={"target": 1000})
    redis.xadd(keys.events(corrupt.id), {"hashes": "nonsense"}, id="9999-0")
    operator = {"Authorization": f"Bearer {OPERATOR}"}
    # No request has touched it, so it is a worker that finds it.
    found = wait_until(lambda: ok(client.get("/v1/admin/set-aside", headers=operator))["tables"])
    assert found == {corrupt.id: "entry 9999-0 is malformed"}
    assert "\ntapete_tables_set_aside 1.0\n" in client.get("/metrics").text
    assert refusal(corrupt.get()) == (503, "table_unreadable")
    assert client.start(bots=[1]).play_out()["status"] == "finished"
