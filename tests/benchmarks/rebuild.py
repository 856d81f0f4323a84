"""`make bench-rebuild`: the longest wait for a bot while live tables are rebuilt."""

import asyncio
import json
import subprocess
import time
from contextlib import closing

import click
import redis

from service.store.redis import keys
from service.store.redis.changes import Changes
from service.store.redis.connection import RedisClient
from tests.benchmarks.scale import Seated
from tests.benchmarks.wire import Connection
from tests.benchmarks.workload import ONE_DEAL, rounded, served
from tests.support.client import Client, ok
from tests.support.servers import TAPETE, clean_env

PATIENCE_SECONDS = 1800


async def open_tables(server, count):
    async def some(count):
        with closing(await Connection.open(server.port)) as connection:
            for _ in range(count):
                await Seated.at(connection, ONE_DEAL)

    await asyncio.gather(*(some(len(range(each, count, 8))) for each in range(8)))


def waits_for_a_bot(client, goes_on):
    """Play against a bot at 20 moves a second. Each figure is from a move to the next turn."""
    began, waits, view = time.monotonic(), [], {"status": "finished"}
    while goes_on():
        assert time.monotonic() - began < PATIENCE_SECONDS
        if view["status"] != "playing":
            player = client.start("brisca", bots=[1]).players[0]
            view = player.view()
        asked = time.monotonic()
        if view["legal"]:
            view = ok(player.post("/actions", view["legal"][0]))
        while view["status"] == "playing" and not view["legal"]:
            assert time.monotonic() - began < PATIENCE_SECONDS
            time.sleep(0.005)
            view = player.view()
        waits.append(time.monotonic() - asked)
        time.sleep(0.05)
    return {"seconds": time.monotonic() - began, "moves": len(waits), "longest_wait_s": max(waits)}


@click.command()
@click.option("--tables", type=click.IntRange(1, 100_000), default=10_000)
def main(tables):
    with (
        served(TAPETE_RATE_LIMIT="off") as server,
        Client(server.url) as client,
        redis.Redis.from_url(server.redis_url) as store,
    ):

        def measure(name, goes_on):
            print(json.dumps({name: rounded(waits_for_a_bot(client, goes_on))}), flush=True)

        asyncio.run(open_tables(server, tables))
        while Changes(RedisClient(server.redis_url), keys.shard_names(8)).backlog()[0]:
            time.sleep(0.2)
        until = time.monotonic() + 3
        measure("before", lambda: time.monotonic() < until)
        command = [TAPETE, "rebuild", "--data", server.data]
        with subprocess.Popen(command, env=clean_env()) as rebuild:
            measure("rebuild", lambda: rebuild.poll() is None)
        assert rebuild.returncode == 0
        store.set(keys.REBUILD_LEASE, 0)  # This is what a rebuild that was killed leaves.
        measure("finished_by_the_follower", lambda: store.exists(keys.REBUILD_LEASE))


if __name__ == "__main__":
    main()
