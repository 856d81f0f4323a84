from contextlib import ExitStack
from select import select

import pytest
from redis import Redis

from api.app import create_app
from service.store.redis import keys
from tests.support.client import Table, ok, refusal
from tests.support.roles import BRISCA
from tests.support.servers import wait_until


def create(api, forwarded_for):
    with api.client(forwarded_for) as client:
        return client.post("/v1/tables", json=BRISCA)


def assert_limited(response, code="rate_limited"):
    assert refusal(response) == (429, code)
    assert 1 <= int(response.headers["Retry-After"]) <= 60


@pytest.fixture
def redis(api):
    with Redis.from_url(api.env["REDIS_URL"]) as redis:
        yield redis


def test_the_rate_of_tables_holds_across_processes(api, tight, address, redis):
    with tight(trusted_proxies=1) as second:
        for each in (api, second, api):
            ok(create(each, address))
        tables = set(redis.keys(keys.EVERY_STREAM))
        for each in (second, api):
            assert_limited(create(each, address))
    assert set(redis.keys(keys.EVERY_STREAM)) == tables


def test_an_action_over_the_rate_appends_nothing_and_is_taken_in_the_next_window(client, redis):
    player = client.start().on_turn()
    before = player.view()
    for _ in range(38):  # The two joins make 40.
        assert player.act({"type": "nonsense"}).status_code == 422
    assert_limited(player.act(before["legal"][0], key="first"))
    assert player.view() == before

    meters = redis.keys(keys.derived("meter", "actions:*"))
    assert all(redis.pttl(meter) != -1 for meter in meters)
    for meter in meters:
        redis.pexpire(meter, 0)
    assert ok(player.act(before["legal"][0], key="first"))["seq"] > before["seq"]


def test_a_move_costs_one_round_trip_with_its_limit_and_the_limit_still_holds(rig):
    http = create_app(rig.another_process(actions_per_minute=20_000)).test_client()
    _, players = rig.start()
    trips = 0
    for _ in range(20):
        mover = rig.to_move(players)
        path, action = f"/v1/tables/{mover.table_id}/actions", mover.view().legal[0].model_dump()
        rig.redis.config_resetstat()
        answer = http.post(path, json=action, headers={"Authorization": f"Bearer {mover.token}"})
        assert answer.status_code == 200
        trips += rig.redis.info("stats")["total_reads_processed"] - 1
    assert trips <= 20 + 8  # The first move also loads the table, and Redis's scripts.

    meters = [rig.another_process().meters for _ in range(3)]
    allowed = sum(not meters[n % 3].charge("some", 1, 3000, 60_000) for n in range(3100))
    assert allowed == 3000


def test_audits_have_a_rate_of_their_own(client):
    table = client.start()
    for _ in range(4):
        ok(table.get("/audit"))
    assert_limited(table.get("/audit"))
    assert_limited(client.post("/v1/audits", json={}))
    assert_limited(client.post("/v1/referee", json={}))
    assert_limited(table.players[0].post("/disputes", {"round": 1, "reason": "The deal"}))
    assert ok(table.get("/disputes"))["disputes"] == []
    client.start()


def test_a_large_document_counts_as_several_audits(client):
    assert client.post("/v1/audits", content=b"{}".ljust(300_000)).status_code == 422
    assert_limited(client.post("/v1/audits", content=b"{}"))


@pytest.mark.parametrize(
    ("one_client", "another"),
    [
        (["203.0.113.1", "203.0.113.9, 203.0.113.1", "::ffff:203.0.113.1"], "203.0.113.9"),
        (["203.0.113.2:4001", "203.0.113.2:4002", "203.0.113.2"], "203.0.113.3:4001"),
        (["2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "[2001:db8:0:1::3]:4001"], "2001:db8:0:2::1"),
    ],
    ids=["the proxy's entry", "any port", "a whole /64"],
)
def test_behind_a_proxy_each_client_has_one_allowance(api, one_client, another):
    for spelling in one_client:
        ok(create(api, spelling))
    for spelling in one_client:
        assert_limited(create(api, spelling))
    ok(create(api, another))


def test_without_a_declared_proxy_a_forwarded_address_is_ignored(tight, redis):
    for meter in redis.keys(
        keys.derived("meter", "tables:*")
    ):  # Other tests have come from loopback too.
        redis.delete(meter)
    with tight() as direct:
        statuses = [create(direct, f"203.0.113.{100 + each}").status_code for each in range(4)]
    assert statuses == [201, 201, 201, 429]


def test_streams_and_long_polls_share_one_limit_for_each_client(api, client, address):
    table = client.open()
    poll = f"GET {table.path}?after=1&wait=30"
    with table.stream(), ExitStack() as held:
        with table.stream():
            assert_limited(table.get("/stream"), "too_many_streams")
            assert_limited(table.get(after=0, wait=1), "too_many_streams")
            assert table.view()["seq"] == 1
            with api.client("203.0.113.200") as other:
                assert Table(other, table.id).view(after=0, wait=1)["seq"] == 1
        wait_until(lambda: table.get(after=0, wait=1).is_success)

        polls = [held.enter_context(api.send(poll, f"X-Forwarded-For: {address}")) for _ in "ab"]
        [turned_away], _, _ = select(polls, [], [], 60)
        assert turned_away.recv(12) == b"HTTP/1.1 429"
        table.join()
        wait_until(lambda: table.get(after=0, wait=1).is_success)


def test_the_switch_lifts_every_rate_but_no_size(tight):
    with tight(rate_limit="off") as lifted, lifted.client() as client, ExitStack() as held:
        for _ in range(5):
            table = client.start()
            ok(table.get("/audit"))
            held.enter_context(table.stream())
        assert {table.players[0].act({}).status_code for _ in range(41)} == {422}
        assert refusal(client.post("/v1/tables", content=b" " * 1025))[0] == 413
