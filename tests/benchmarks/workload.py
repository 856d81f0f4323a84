"""Two-seat tables of free-play Brisca, one deal each, back to back, and what they cost."""

import asyncio
import os
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.benchmarks.wire import Connection, Pool
from tests.support.servers import Server

ONE_DEAL = {
    "game": "brisca",
    "seats": 2,
    "rules": "traditional",
    # Card points, so that a deal nearly always ends the game: only 60 all is played on.
    "options": {"exchange": False, "scoring": "card_points", "target": 1},
}


@contextmanager
def served(**env):
    """`tapete serve` as it comes. The rates are raised, as all the load has one address."""
    tuning = {name: value for name, value in os.environ.items() if name.startswith("TAPETE_")}
    env = {"TAPETE_ACTIONS_PER_MINUTE": 300_000, "TAPETE_TABLES_PER_MINUTE": 6000} | tuning | env
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data"), env) as server:
        yield server


def cpu_seconds(server):
    """By role, with everything else that `serve` has started under "supervisor"."""
    roles = {"redis": "redis", "api": "api", "feed": "workers", "jobs-1": "workers"}
    roles["findings"] = "workers"
    spent = dict.fromkeys(roles.values(), 0.0)
    for child, role in roles.items():
        spent[role] += _cpu_of_tree(server.pid(child))
    return spent | {"supervisor": _cpu_of_tree(server.process.pid) - sum(spent.values())}


def _cpu_of_tree(pid):
    root, total = psutil.Process(pid), 0.0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


class Table:
    """Two clients. Each posts on one connection and receives every move on another."""

    @classmethod
    async def connect(cls, port, pool=None):
        table = cls()
        table.commands = [pool or await Connection.open(port) for _ in range(2)]
        table.streams = [await Connection.open(port) for _ in range(2)]
        return table

    def close(self):
        for connection in (*self.commands, *self.streams):
            connection.close()

    async def play(self, on_move, settings=ONE_DEAL):
        """One game. A move counts once it is acknowledged and both seats have received it."""
        created = await self.commands[0].request("POST", "/v1/tables", settings)
        path, tokens = f"/v1/tables/{created['id']}", []
        for seat, connection in enumerate(self.commands):
            body = {"name": f"p{seat}", "seat": seat}
            tokens.append((await connection.request("POST", f"{path}/seats", body))["token"])
        seated = zip(self.streams, tokens, strict=True)
        views = [await stream.open_stream(f"{path}/stream", token) for stream, token in seated]
        while views[0]["status"] == "playing":
            (seat,), began = views[0]["to_act"], time.perf_counter()
            action, turn = views[seat]["legal"][0], views[seat]["turn"]
            post = self.commands[seat].request
            answer = await post("POST", f"{path}/actions?turn={turn}", action, tokens[seat])
            acknowledged = time.perf_counter()
            views = [await stream.next_view() for stream in self.streams]
            assert [view["seq"] for view in views] == [answer["seq"]] * 2
            on_move(acknowledged - began)
        assert sum(views[0]["scores"]) == 120 * views[0]["round"]
        for stream in self.streams:
            assert await stream.next_view() is None
        return views[0]


async def measure(server, tables, seconds, warm_seconds=3, *, pooled=False):
    latencies, pool = [], Pool(server.port) if pooled else None

    async def keep_playing():
        table = await Table.connect(server.port, pool)
        try:
            while True:
                await table.play(latencies.append)
        finally:
            table.close()

    async with asyncio.TaskGroup() as group:
        players = [group.create_task(keep_playing()) for _ in range(tables)]
        await asyncio.sleep(warm_seconds)
        before, began = cpu_seconds(server), time.perf_counter()
        latencies.clear()
        await asyncio.sleep(seconds)
        seen, elapsed, after = sorted(latencies), time.perf_counter() - began, cpu_seconds(server)
        for player in players:
            player.cancel()
    cpu = {role: 1000 * (after[role] - before[role]) / len(seen) for role in after}
    return {
        "moves_per_s": len(seen) / elapsed,
        "cpu_ms_per_move": sum(cpu.values()),
        **{f"{role}_cpu_ms": spent for role, spent in cpu.items()},
        "p50_ms": 1000 * seen[len(seen) // 2],
        "p99_ms": 1000 * seen[len(seen) * 99 // 100],
    }


def rounded(figures):
    return {name: round(value, 3) for name, value in figures.items()}
