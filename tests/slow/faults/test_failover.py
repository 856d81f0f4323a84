"""What each part does when the primary changes, and when its replica is missing."""

import time
from functools import partial

import pytest

from service.errors import REDIS_ERRORS
from service.store.redis.connection import RedisClient
from service.transfer.importing import LiveTables
from tests.support.client import Client, Viewer, at_once, ok, refusal
from tests.support.outages import once_available
from tests.support.ports import free_ports
from tests.support.relays import Relay
from tests.support.replicas import NAME, Pair, Sentinel
from tests.support.rig import Rig
from tests.support.roles import ADMIN_TOKEN, Api
from tests.support.servers import Server, wait_until

UNAVAILABLE = (503, "store_unavailable")
KEY = "a-key-that-is-long-enough-without-a-token"


@pytest.fixture
def pair(tmp_path):
    with Pair(tmp_path) as pair:
        yield pair


def move_address(pair, relay):
    """The old primary then stops following, so that whatever stays on it is stale."""
    pair.fail_over()
    relay.target = pair.primary.port
    pair.replica.redis.replicaof("127.0.0.1", *free_ports(1))


@pytest.mark.parametrize("queue", ["/1"], ids=["a pool for the queue"])
def test_play_resumes_after_a_failover_behind_one_address(tmp_path, pair, queue):
    with Relay(pair.primary.port) as relay:
        url = f"redis://127.0.0.1:{relay.port}"
        # The old primary may be counted as a replica before it stops following.
        env = {"REDIS_URL": url, "TAPETE_QUEUE_URL": url + queue, "TAPETE_WAIT_REPLICAS": 0}
        with Server(tmp_path / "data", env) as server, Client(server.url) as client:
            table = client.start(bots=[1])
            table.play_out(moves=2)
            player = table.on_turn()
            view = player.view()
            move_address(pair, relay)
            ok(once_available(partial(player.act, view["legal"][0], "once")))
            assert table.play_out()["status"] == "finished"
            wait_until(lambda: client.listing(status="finished"))


def test_reads_and_wake_ups_leave_the_old_primary_once_a_write_is_refused(pair):
    with Relay(pair.primary.port) as relay:
        rig = Rig(f"redis://127.0.0.1:{relay.port}", wait_replicas=0)
        table_id, players = rig.start()
        with rig.service.wakeups.watching(table_id) as waiter:
            assert waiter.wait(20) is None  # Its subscription has begun.
            rig.wait(0)  # A heartbeat, as every process writes.
            move_address(pair, relay)
            with pytest.raises(REDIS_ERRORS):
                rig.wait(0)
            wait_until(lambda: pair.primary.redis.client_list("pubsub"))
            assert waiter.wait(20) is None  # It has begun again.
            seq = rig.to_move(players).act(service=rig.another_process()).seq
            wait_until(lambda: waiter.wait(1) == seq)
            assert rig.view(table_id).seq == seq
        rig.service.close()


def test_no_write_nor_its_repeat_is_acknowledged_or_shown_until_the_replica_has_it(tmp_path, pair):
    with Api(tmp_path / "api", pair.primary.url) as api, api.client() as client:
        live, waiting, ended = client.start(), client.open(), client.start()
        mover, seat = live.on_turn(), ended.players[0]
        waiting.join()  # Or the signing key's own write would be refused first.
        ok(seat.post("/resignation"))
        complaint, ruling = {"round": 1, "reason": "Odd"}, {"outcome": "rejected", "note": "No"}
        ok(seat.post("/disputes", complaint))
        # At a table of its own: a write from a stale cache gets its 503 without having landed.
        ruled = client.start()
        ok(ruled.players[0].post("/disputes", complaint))
        admin = f"/v1/admin/tables/{ruled.id}/disputes/1/ruling"
        operator = Viewer(client, ruled.id, ADMIN_TOKEN).headers(KEY)
        terms = {"game": "brisca", "seats": 2}
        create = partial(client.post, "/v1/tables", json=terms, headers={"Idempotency-Key": KEY})
        writes = [
            partial(mover.act, mover.view()["legal"][0], KEY),
            partial(waiting.post, "/seats", {"name": "guest"}, KEY),
            partial(seat.post, "/disputes", complaint, KEY),
            partial(client.post, admin, json=ruling, headers=operator),
            partial(seat.post, "/rematch"),
            create,
        ]
        reads = [live.get, partial(live.get, "/moves"), partial(ended.get, "/disputes")]
        with pair.parted():
            assert refusal(writes[0]()) == UNAVAILABLE
            assert kept(pair.replica) != kept(pair.primary), "The move did land"
            asked = [*writes, *reads, partial(client.get, "/readyz")]
            assert [refusal(each) for each in at_once(asked)] == [UNAVAILABLE] * len(asked)
        for write in writes:
            ok(write())
        assert len(live.moves()) == 1
        assert kept(pair.replica) == kept(pair.primary)


def kept(member):
    return {name: member.redis.xlen(name) for name in member.redis.keys("tapete:{??}:*")}


def imported(service, table):
    live = LiveTables(keeps=True)
    return service.importer.import_checked(table, service.importer.check(table, live), live)


def test_keys_and_imports_wait_for_the_replica_also_when_they_change_nothing(
    pair, rig, monkeypatch
):
    table = rig.service.log.whole(rig.create())
    service = Rig(pair.primary.url, wait_replicas=1).service
    keyring = service.keyring
    writes = (
        keyring.naming_key,
        partial(keyring.publish, "k"),
        partial(imported, service, table),
    )
    assert imported(service, rig.service.log.whole(rig.create())) == "added"
    with pair.parted(), monkeypatch.context() as patch:
        patch.setattr("service.store.redis.replication.WAIT_MS", 10)
        for write in writes * 2:
            with pytest.raises(REDIS_ERRORS, match="0 of 1 replicas"):
                write()
    assert imported(service, table) == "added"


def test_the_wait_covers_the_writes_of_others_also_on_a_full_redis(pair):
    client = RedisClient(pair.primary.url, 1, wait_replicas=1)
    client.wait_for_replicas()
    pair.replica.redis.client_pause(600_000, all=False)
    pair.primary.redis.set("written by", "another")
    pair.primary.redis.config_set("maxmemory", 1)
    with pytest.raises(REDIS_ERRORS, match="0 of 1 replicas"):
        client.wait_for_replicas()
    pair.replica.redis.client_unpause()
    client.wait_for_replicas()
    assert pair.replica.redis.get("written by") == "another"


def test_a_sentinel_url_takes_both_passwords_and_a_database(tmp_path, pair):
    pair.primary.redis.execute_command("ACL", "SETUSER", "me", "on", ">p@ss,1", "~*", "+@all")
    with Sentinel(tmp_path / "sentinel", pair) as sentinel:
        sentinel.redis.execute_command("ACL", "SETUSER", "default", "resetpass", ">hunter2")
        url = sentinel.url.replace("//", "//me:p%40ss,1@") + "/3?sentinel_password=hunter2"
        with pytest.raises(REDIS_ERRORS, match=f"No Sentinel .* {NAME}") as refused:
            RedisClient(url + "2").redis.ping()
        assert "hunter2" not in str(refused.value)
        redis = RedisClient(url).redis
        assert (redis.client_info()["user"], redis.client_info()["db"]) == ("me", 3)
    time.sleep(0.6)
    assert redis.ping(), "The primary is still reached when no Sentinel is"
