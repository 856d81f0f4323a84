"""`tapete serve` on the data folder of the release that had no database."""

import json
import shutil
import time

from redis import Redis

from service.store.redis.connection import RedisClient
from service.store.redis.streams import Streams
from tests.fixtures.make import ADMIN_TOKEN, FIXTURES
from tests.quick.compatibility.expecting import assert_holds, expected_of
from tests.support.client import ENDED, Client, Viewer, ok
from tests.support.servers import RedisServer, Server, wait_until
from tests.support.wall_clock import WallClock

RELEASE = FIXTURES / "1.0.0"


def make_data_folder(data):
    """That release kept an append-only file, beside which Redis ignores a dump."""
    (data / "redis").mkdir(parents=True)
    shutil.copy(RELEASE / "dump.rdb", data / "redis")
    with RedisServer(data / "redis", "--appendonly", "no") as old, Redis.from_url(old.url) as redis:
        redis.config_set("appendonly", "yes")
        wait_until(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
    (data / "redis/dump.rdb").unlink()


def test_old_tables_are_archived_unasked_and_answer_as_they_did(tmp_path):
    expected, wall = expected_of(RELEASE), WallClock(tmp_path)
    make_data_folder(tmp_path / "data")
    wall.set(round(expected["time"] / 1000 - time.time()) + 3600)
    records = [json.loads(file.read_bytes()) for file in RELEASE.glob("records/*.json")]
    ended = {record["table"] for record in records}
    env = wall.env | {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN}
    with Server(tmp_path / "data", env) as server, Client(server.url) as client:
        streams = Streams(RedisClient(server.redis_url))
        wait_until(lambda: not ended & set(streams.table_ids()))

        def ask(path, token=None, body=None, key=None):
            method, headers = "GET" if body is None else "POST", Viewer(client, "", token).headers
            return ok(client.request(method, f"/v1{path}", json=body, headers=headers(key)))

        # Bots and clocks move the live tables on, and with them the listings.
        of_ended = [
            each
            for each in expected["answers"] + expected["repeats"]
            if any(table_id in each["request"]["path"] for table_id in ended)
        ]
        assert len(of_ended) > len(ended)
        for each in of_ended:
            assert_holds(each["answer"], ask(**each["request"]), each["request"]["path"])
        for record in records:
            assert ask(f"/tables/{record['table']}/record") == record
        results = [each["table"] for each in ask("/results", ADMIN_TOKEN)["results"]]
        assert sorted(each for each in results if each in ended) == sorted(ended)
        listed = {each["id"]: each["status"] for each in ask("/tables", ADMIN_TOKEN)["tables"]}
        assert set(listed) == {table["id"] for table in expected["tables"].values()}
        assert all(listed[table_id] in ENDED for table_id in ended)
