"""Two-seat tables of free-play Brisca, one deal each, back to back, and what they cost."""

import asyncio
import os
import secrets
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from service.signing import Signer, command_fields
from tests.benchmarks.wire import Connection, Pool, Socket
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

    terms = ONE_DEAL

    @classmethod
    async def connect(cls, port, pool=None, *, as_players=False):
        table = cls()
        table.port, table.players = port, [None, None]
        table.commands = [pool or await Connection.open(port) for _ in range(2)]
        table.streams = [await Connection.open(port) for _ in range(2)]
        if as_players:
            table.terms = ONE_DEAL | {"turn_seconds": 60}
            table.players = [await Player.register(each) for each in table.commands]
        return table

    def close(self):
        for connection in (*self.commands, *self.streams):
            connection.close()

    async def play(self, on_move, settings=None):
        """One game. A move counts once it is acknowledged and both seats have received it."""
        created = await self.commands[0].request("POST", "/v1/tables", settings or self.terms)
        self.path, self.tokens = f"/v1/tables/{created['id']}", []
        for seat, player in enumerate(self.players):
            body = {"seat": seat} | ({"key": player.key} if player else {"name": f"p{seat}"})
            join = "POST", f"{self.path}/seats", body, player and player.token
            self.tokens.append((await self.commands[seat].request(*join))["token"])
        views = await self.follow()
        while views[0]["status"] == "playing":
            (seat,), began = views[0]["to_act"], time.perf_counter()
            view, player = views[seat], self.players[seat]
            signature = player and player.sign(view, view["legal"][0])
            seq, acknowledged, views = await self.move(seat, view, signature)
            assert [view["seq"] for view in views] == [seq] * 2
            on_move(acknowledged - began)
        assert sum(views[0]["scores"]) == 120 * views[0]["round"]
        await self.finish()
        return views[0]

    async def follow(self):
        seated = zip(self.streams, self.tokens, strict=True)
        return [await each.open_stream(f"{self.path}/stream", token) for each, token in seated]

    async def move(self, seat, view, signature):
        path, post = f"{self.path}/actions?turn={view['turn']}", self.commands[seat].request
        answer = await post("POST", path, view["legal"][0], self.tokens[seat], signature)
        return answer["seq"], time.perf_counter(), [await each.next_view() for each in self.streams]

    async def finish(self):
        for stream in self.streams:
            assert await stream.next_view() is None


class SocketTable(Table):
    """Each client opens a socket for each game, and plays over it."""

    async def follow(self):
        for each in self.streams:
            each.close()
        self.streams = [await Socket.open(self.port) for _ in range(2)]
        seated = zip(self.streams, self.tokens, strict=True)
        return [await each.hello(f"{self.path}/socket", token) for each, token in seated]

    async def move(self, seat, view, signature):
        own, heard = self.streams[seat], {}
        command = {"type": "command", "id": "m", "sent": view["legal"][0], "turn": view["turn"]}
        own.send(command | {"key": secrets.token_hex(16), "signature": signature})
        for _ in range(2):
            message = await own.receive()
            assert message["type"] != "refused", message
            heard[message["type"]] = message, time.perf_counter()
        views = [await self.streams[1 - seat].next_view()]
        views.insert(seat, heard["update"][0]["view"])
        return heard["done"][0]["receipt"]["seq"], heard["done"][1], views

    async def finish(self):
        for each in self.streams:
            each.send(None, 0x88)


class Player:
    """A registered player, who signs each move."""

    @classmethod
    async def register(cls, connection):
        player = cls()
        player.token = (await connection.request("POST", "/v1/players", {"name": "p"}))["token"]
        player._signer = Signer(secrets.token_hex(32))
        player.key = player._signer.public.public_key
        return player

    def sign(self, view, sent):
        fields = command_fields(view["id"], view["seat"], sent, view["seq"], view["hash"])
        return f"{view['seq']}:{self._signer.sign('command', fields)}"


async def measure(server, tables, seconds, warm_seconds=3, *, pooled=False, kind=Table, **who):
    latencies, pool = [], Pool(server.port) if pooled else None

    async def keep_playing():
        table = await kind.connect(server.port, pool, **who)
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
