"""`make bench-archive`: what ended tables cost, and what must not grow with their number."""

import asyncio
import json
import random
import secrets
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from statistics import median

import click
import httpx
import psutil
import redis
import sqlalchemy as sa

from service.projections.archiving import ended_table
from service.store.notes import TableNotes
from service.store.redis.connection import RedisClient
from service.store.redis.streams import Streams
from tests.benchmarks.scale import Seated, milliseconds
from tests.benchmarks.wire import Connection
from tests.benchmarks.workload import ONE_DEAL, Table, rounded, served
from tests.quick.database.club import Club
from tests.support.postgres import Postgres
from tests.support.roles import Api
from tests.support.servers import RedisServer

DATABASES = ("sqlite", "postgresql")
AT_ONCE = {"TAPETE_ARCHIVE_AFTER_SECONDS": 0, "TAPETE_TABLES_PER_MINUTE": 1_000_000}

_until_exit = ExitStack()


@contextmanager
def database(kind, *options):
    if kind == "postgresql":
        with Postgres(*options) as postgres:
            yield postgres.url
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/tapete.db"


@contextmanager
def club_on(kind):
    """The service in this process, and an API, not yet started, on the same stores."""
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder) as store,
        database(kind, "-F", "-c", "max_wal_size=4GB") as url,
    ):
        club = Club(store.url, database_url=url, archive_after_seconds=0)
        with closing(club.service.database):
            yield club, Api(Path(folder, "api.log"), store.url, database_url=url, rate_limit="off")


def await_archiver(server):
    streams = Streams(RedisClient(server.redis_url))
    while list(streams.table_ids()):
        time.sleep(0.5)


async def resign_at(server, count):
    async def some(count):
        with closing(await Connection.open(server.port)) as connection:
            for _ in range(count):
                table = await Seated.at(connection, ONE_DEAL)
                await table.request("POST", f"{table.path}/resignation", {}, table.tokens[0])

    await asyncio.gather(*(some(len(range(each, count, 8))) for each in range(8)))


@cache
def crowded(scale):
    """A server whose tables were joined, resigned and archived, and Redis's size on the way."""
    server, figures, made = _until_exit.enter_context(served(**AT_ONCE)), {}, 0
    with redis.Redis.from_url(server.redis_url) as store:
        for count in (round(1000 * scale), round(10_000 * scale)):
            asyncio.run(resign_at(server, count - made))
            await_archiver(server)
            made = count
            figures[f"bytes_after_{count}"] = store.info("memory")["used_memory"]
            figures[f"keys_after_{count}"] = store.dbsize()
    return server, figures


def memory(scale):
    yield crowded(scale)[1]


def records(scale):
    """The records are of resigned tables. The moves are one table's, made back to back."""
    server, _ = crowded(scale)
    workers = psutil.Process(server.pid("api")).children()
    sizes, count = [], round(10_000 * scale)

    def download():
        url, lines = f"{server.url}/v1/records?limit={count}", 0
        with httpx.stream("GET", url, timeout=60, trust_env=False) as answer:
            for chunk in answer.iter_bytes():
                lines += chunk.count(b"\n")
        assert lines == count, lines

    async def moves_during(work, *arguments):
        times, task = [], asyncio.create_task(asyncio.to_thread(work, *arguments))
        with closing(await Table.connect(server.port)) as table:
            while not task.done():
                await table.play(times.append)
                sizes.append(sum(each.memory_info().rss for each in workers) / 1e6)
        await task
        return [1000 * each for each in sorted(times)]

    before = asyncio.run(moves_during(time.sleep, max(1, 5 * scale)))
    size_before, began = sizes[-1], time.perf_counter()
    sizes.clear()
    during = asyncio.run(moves_during(download))
    figures = {"records": count, "seconds": time.perf_counter() - began}
    figures |= {"api_mb_before": size_before, "api_mb_halfway": sizes[len(sizes) // 2]}
    figures |= {"api_mb_most": max(sizes)}
    for name, times in (("before", before), ("during", during)):
        figures[f"move_p50_ms_{name}"] = median(times)
        figures[f"move_p99_ms_{name}"] = times[len(times) * 99 // 100]
    yield figures


def disk(scale):
    """One deal of Brisca, with a key on every command. Indexes count, and write-ahead logs not."""
    sizes = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        "postgresql": "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables",
    }

    def sizes_after(clubs, games):
        """Each game is played once, and given to both databases as the archiver gives it."""
        club = clubs["sqlite"]
        for _ in range(games):
            table_id = club.create(key=secrets.token_hex(16), **ONE_DEAL)
            players = [club.join(table_id, name) for name in ("Ana García", "José Núñez")]
            view = club.view(table_id)
            while view.to_act:
                club.time += random.randint(1000, 9000)
                view = players[view.to_act[0]].act(key=secrets.token_hex(16))
            data, stored = club.service.log.whole(table_id), club.service.tables.load(table_id)
            snapshots = club.service.tables.snapshots(table_id, data.entries)
            for each in clubs.values():
                each.service.database.required().archive.add(
                    data, ended_table(stored, TableNotes(), None), snapshots
                )
        return {kind: int(each.sql(sizes[kind])[0][0]) for kind, each in clubs.items()}

    games = max(1, round(300 * scale))
    with ExitStack() as stack:
        clubs = {kind: stack.enter_context(club_on(kind))[0] for kind in DATABASES}
        # The first tables pay for pages that a database needs only once.
        before, after = sizes_after(clubs, games // 4), sizes_after(clubs, games)
    yield {f"{kind}_bytes_a_table": (after[kind] - before[kind]) / games for kind in DATABASES}


async def medians(requests):
    """Of each name's requests, which are given as (name, connection, path), interleaved."""
    times = defaultdict(list)
    for name, connection, path in requests:
        times[name].append(await milliseconds(connection.request("GET", path)))
    return {name: median(each) for name, each in times.items()}


def replay(scale):
    """Every step of one-deal tables, from three servers in turn."""

    async def measure(servers):
        steps = []
        for name, server in servers.items():
            with closing(await Table.connect(server.port)) as table:
                views = [await table.play(lambda _: None) for _ in range(max(2, round(10 * scale)))]
            if name != "redis":
                await_archiver(server)
            steps.append([(v["id"], seq) for v in views for seq in range(v["seq"], 0, -1)])
        connections = [await Connection.open(server.port) for server in servers.values()]
        return await medians(
            (f"{name}_ms", connection, f"/v1/tables/{table_id}/replay/{seq}")
            for each in zip(*steps, strict=False)
            for name, connection, (table_id, seq) in zip(servers, connections, each, strict=True)
        )

    with ExitStack() as stack:
        servers = {"redis": stack.enter_context(served(TAPETE_ARCHIVE_AFTER_SECONDS=3600))}
        for kind in DATABASES:
            url = stack.enter_context(database(kind))
            servers[kind] = stack.enter_context(served(TAPETE_DATABASE_URL=url, **AT_ONCE))
        times = asyncio.run(measure(servers))
    yield times | {f"{kind}_ratio": times[f"{kind}_ms"] / times["redis_ms"] for kind in DATABASES}


MODELS = 20
_COPIES = """
WITH RECURSIVE n(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM n WHERE n < :copies)
INSERT INTO {into} SELECT {columns} FROM n CROSS JOIN models m {rest}
"""
_POSITION = f"(n * {MODELS} + m.position)"
_ID = f"'00000000' || CAST(1000000000000000 + {_POSITION} AS TEXT)"
_AT = f"m.created_at + CAST(n AS BIGINT) * {MODELS * 1000}"


def fill(club, count):
    """A few real tables, and copies of their rows but for the history, which no listing reads."""
    for number in range(MODELS):
        names = ("José Núñez", "Ana") if number == 0 else ("Ana", "Beto")
        game = ("brisca", "truco", "escoba", "dedo_cagado")[number % 4]
        club.resigned(*names, game=game, reference="cup" if number == 1 else None)
    club.later()
    club.sql(
        "CREATE TABLE models AS SELECT t.*, r.audience, r.rated, r.result,"
        " row_number() OVER (ORDER BY r.position) AS position"
        " FROM tables t JOIN results r ON r.table_id = t.id"
    )
    club.sql("CREATE TABLE model_facets AS SELECT * FROM facets")
    statements = [
        ("tables (id, created_at, ended_at, hash, summary, facets)",
         f"{_ID}, {_AT}, {_AT}, m.hash, replace(m.summary, m.id, {_ID}), m.facets", ""),
        ("results (position, table_id, revision, audience, rated, result, attempts)",
         f"{_POSITION}, {_ID}, 0, m.audience, m.rated, replace(m.result, m.id, {_ID}), 0", ""),
        ("facets (facet, created_at, table_id)",
         f"f.facet, {_AT}, {_ID}", "JOIN model_facets f ON f.table_id = m.id"),
    ]  # fmt: skip
    for into, columns, rest in statements:
        club.sql(_COPIES.format(into=into, columns=columns, rest=rest), copies=count // MODELS - 1)
    with club.service.database.required().database.write() as connection:
        if connection.dialect.name == "postgresql":  # As autovacuum soon would.
            connection.execute(sa.text("ANALYZE"))


def listings(scale):
    """Pages of 20, so that every filter fills one."""

    def paths(club, count):
        filters = ("", "game=truco", "name=nunez", "reference=cup", "game=brisca&player=beto")
        found = {each or "plain": f"/v1/tables?limit=20&{each}" for each in filters}
        middle = club.sql("SELECT min(created_at) FROM models")[0][0] + count * 500
        found["halfway"] = f"/v1/tables?limit=20&cursor={middle:014d}-{'0' * 24}"
        return found | {"feed": f"/v1/results?limit=20&after={count // 2}"}

    async def measure(sites):
        requests = []
        for count, (api, asked) in sites.items():
            connection = await Connection.open(api.port)
            for name, path in asked.items():
                page = await connection.request("GET", path)
                assert len(page.get("tables") or page["results"]) == 20, path
                requests.append((f"{name} of {count} ms", connection, path))
        return await medians(sorted(requests, key=lambda each: each[0]) * 30)

    for kind in DATABASES:
        with ExitStack() as stack:
            sites = {}
            for count in (max(1000, round(10_000 * scale)), max(2000, round(1_000_000 * scale))):
                club, api = stack.enter_context(club_on(kind))
                fill(club, count)
                sites[count] = stack.enter_context(api), paths(club, count)
            yield {f"{kind} {name}": took for name, took in asyncio.run(measure(sites)).items()}


PARTS = {part.__name__: part for part in (disk, replay, listings, memory, records)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--scale", type=click.FloatRange(0.001, 10), default=1.0, help="Times the full size.")
def main(parts, scale):
    with _until_exit:
        for name in parts or PARTS:
            for figures in PARTS[name](scale):
                print(json.dumps({name: rounded(figures)}), flush=True)


if __name__ == "__main__":
    main()
