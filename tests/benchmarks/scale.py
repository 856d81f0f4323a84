"""`make bench-scale`: what must not grow with a game's length or a server's size."""

import asyncio
import json
import resource
import tempfile
import time
from statistics import median

import click
import psutil
import redis

from tests.benchmarks.wire import Connection, Socket
from tests.benchmarks.workload import ONE_DEAL, Table, cpu_seconds, measure, rounded, served
from tests.support.rig import Rig
from tests.support.servers import RedisServer, wait_until

ENDLESS = ONE_DEAL | {"options": {"exchange": False, "target": 1000}}


async def milliseconds(request):
    began = time.perf_counter()
    await request
    return 1000 * (time.perf_counter() - began)


class Seated:
    """A table whose people are all played from one connection."""

    @classmethod
    async def at(cls, connection, settings):
        table = cls()
        table.request = connection.request
        created = await table.request("POST", "/v1/tables", settings)
        table.path, table.tokens = f"/v1/tables/{created['id']}", []
        for _ in range(2 - len(settings.get("bots", ()))):
            joined = await table.request("POST", f"{table.path}/seats", {"name": "p"})
            table.tokens.append(joined["token"])
        return table

    def get(self, rest="", seat=0):
        return self.request("GET", self.path + rest, token=self.tokens[seat])

    async def move(self):
        """The milliseconds that the action took."""
        (seat,) = (await self.get())["to_act"]
        action = (await self.get(seat=seat))["legal"][0]
        return await milliseconds(
            self.request("POST", f"{self.path}/actions", action, self.tokens[seat])
        )

    async def played_to(self, seq):
        while (await self.get())["seq"] < seq:
            await self.move()
        return self


async def long_games():
    with served() as server:
        connection = await Connection.open(server.port)
        long = await (await Seated.at(connection, ENDLESS)).played_to(5000)
        early, late = ({"view": [], "action": [], "replay": []} for _ in range(2))
        for _ in range(16):
            short = await (await Seated.at(connection, ENDLESS)).played_to(50)
            await asyncio.sleep(0.1)
            for step in range(8):
                # Late replays go through every distance from a checkpoint.
                late_seq = 5000 - len(late["replay"]) % 64
                for table, seq, times in ((short, 50, early), (long, late_seq, late)):
                    times["view"].append(await milliseconds(table.get(seat=step % 2)))
                    times["replay"].append(await milliseconds(table.get(f"/replay/{seq}")))
                    times["action"].append(await table.move())
        figures = {}
        for name in early:
            figures |= {
                f"{name}_at_50_ms": median(early[name]),
                f"{name}_at_5000_ms": median(late[name]),
            }
        worst_step = max(map(min, zip(late["replay"][:64], late["replay"][64:], strict=True)))
        return figures | {"replay_at_dearest_late_step_ms": worst_step}


async def listings():
    queries = ("", "?game=truco", "?status=waiting&game=escoba", "?player=p7")
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(f"{folder}/small") as small,
        RedisServer(f"{folder}/large") as large,
    ):
        fill(small.url, 1_000)
        fill(large.url, 100_000)
        with served(REDIS_URL=small.url) as few, served(REDIS_URL=large.url) as many:
            servers = {
                "1000": await Connection.open(few.port),
                "100000": await Connection.open(many.port),
            }
            times = {f"{query or 'all'} of {size} ms": [] for query in queries for size in servers}
            for query in queries * 50:
                for size, connection in servers.items():
                    took = await milliseconds(connection.request("GET", f"/v1/tables{query}"))
                    times[f"{query or 'all'} of {size} ms"].append(took)
    return {name: median(each) for name, each in times.items()}


def fill(redis_url, count):
    rig = Rig(redis_url)
    rig.time = time.time_ns() // 1_000_000 - count
    for number in range(count):
        rig.time += 1
        table_id = rig.create(("truco", "brisca", "escoba", "dedo_cagado")[number % 4])
        if number % 1000 < 100:
            rig.join(table_id, "p7")
        rig.service.derived.derive(table_id)
    rig.redis.delete(*rig.redis.keys("tapete:derived:{??}:feed"))


async def streams():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    with served(TAPETE_API_PROCESSES=1) as server:
        connection, watched = await Connection.open(server.port), []
        for _ in range(1000):
            table, pair = await Seated.at(connection, ENDLESS), []
            for token in table.tokens:
                pair.append(await Connection.open(server.port))
                await pair[-1].open_stream(f"{table.path}/stream", token)
            watched.append((table, pair))
        flowing = await measure(server, tables=32, seconds=12)
        delivered = 0
        for table, pair in watched:
            await table.move()
            delivered += sum([(await stream.next_view())["turn"] == 2 for stream in pair])
        (worker,) = psutil.Process(server.pid("api")).children()
        memory = worker.memory_info().rss / 1e6
    return {
        "streams_reached": delivered,
        "api_rss_mb": memory,
        "moves_per_s": flowing["moves_per_s"],
    }


async def sockets():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    with served(TAPETE_MAX_STREAMS=4000) as server:
        connection, watched = await Connection.open(server.port), []
        tables = [await Seated.at(connection, ENDLESS) for _ in range(1000)]
        (worker,) = psutil.Process(server.pid("api")).children()
        before = worker.memory_info().rss / 1e6
        for table in tables:
            for token in table.tokens:
                watched.append(await Socket.open(server.port))
                await watched[-1].hello(f"{table.path}/socket", token)
        await asyncio.sleep(12)
        memory = worker.memory_info().rss / 1e6
        for table in tables:
            await table.move()
        delivered = sum([(await each.next_view())["turn"] == 2 for each in watched])
    return {"sockets_reached": delivered, "api_rss_mb": memory, "without_them_mb": before}


async def spectators(count=200, moves=200):
    """The API's CPU for the same moves with no spectator, and with many, by each transport."""
    spent = {}
    with served() as server:
        connection = await Connection.open(server.port)
        for name, kind in {
            "warm": None,
            "none": None,
            "socket": Socket,
            "stream": Connection,
        }.items():
            table = await Seated.at(connection, ENDLESS)
            watchers = [await kind.open(server.port) for _ in range(count if kind else 0)]
            for each in watchers:
                await (each.hello if kind is Socket else each.open_stream)(f"{table.path}/{name}")
            before = cpu_seconds(server)["api"]
            for _ in range(moves):
                await table.move()
                for each in watchers:
                    await each.next_view()
            spent[name] = 1000 * (cpu_seconds(server)["api"] - before) / moves
    return {
        f"{name}_cpu_ms": (spent[name] - spent["none"]) / count for name in ("socket", "stream")
    }


async def bot_answer_times(server, level, count):
    connection, stream = await Connection.open(server.port), await Connection.open(server.port)
    table, times = await Seated.at(connection, ENDLESS | {"bots": {"1": level}}), []
    view = await stream.open_stream(f"{table.path}/stream", table.tokens[0])
    while len(times) < count:
        if view["to_act"] == [1]:
            view = await stream.next_view()
            continue
        await asyncio.sleep(0.03)
        began, action = time.perf_counter(), view["legal"][0]
        answer = await table.request("POST", f"{table.path}/actions", action, table.tokens[0])
        while view["turn"] < answer["turn"] + (answer["to_act"] == [1]):
            view = await stream.next_view()
        if answer["to_act"] == [1]:
            times.append(1000 * (time.perf_counter() - began))
    return sorted(times)


async def bot_answers():
    with served() as server:
        times = await bot_answer_times(server, "basic", 200)
    return {"p50_ms": times[100], "p99_ms": times[198], "max_ms": times[-1]}


async def storage():
    with served() as server, redis.Redis.from_url(server.redis_url) as store:
        table = await Table.connect(server.port)

        async def used_after(games):
            for _ in range(games):
                await table.play(lambda _: None)
            wait_until(lambda: not any(map(store.xlen, store.keys("tapete:derived:{??}:feed"))))
            return store.info("memory")["used_memory"]

        before = await used_after(30)
        return {"bytes_a_table": (await used_after(200) - before) / 200}


PARTS = {
    part.__name__: part
    for part in (long_games, listings, streams, sockets, spectators, bot_answers, storage)
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts):
    for name in parts or PARTS:
        print(json.dumps({name: rounded(asyncio.run(PARTS[name]()))}), flush=True)


if __name__ == "__main__":
    main()
