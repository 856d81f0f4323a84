"""256 entries play on PostgreSQL, through two APIs and two workers that keep being killed."""

import itertools
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from tests.faults.insisting import Insisting
from tests.support.client import Client
from tests.support.postgres import Postgres
from tests.support.roles import ADMIN_TOKEN, Api, Worker
from tests.support.servers import RedisServer, wait_until

ENTRIES, TARGET, CLIENTS, PATIENCE_SECONDS = 256, 3, 8, 900
KILLS, GAMES_A_KILL = 16, 30
TABLE = {"game": "truco", "seats": 2, "options": {"target": TARGET}, "turn_seconds": 3600}


class Site:
    """It sends each request to the next API, as a proxy would."""

    def __init__(self, stack, folder):
        enter = stack.enter_context
        redis, database = enter(RedisServer(folder / "redis")), enter(Postgres())
        settings = {"database_url": database.url, "rate_limit": "off"}
        self.apis = [enter(Api(folder / f"api-{n}", redis.url, **settings)) for n in range(2)]
        self.workers = [
            enter(Worker(folder / f"work-{n}", redis.url, **settings)) for n in range(2)
        ]
        self._client = enter(Client("", limits=httpx.Limits(max_keepalive_connections=0)))
        self._turns = itertools.cycle(self.apis)
        self._victims = itertools.cycle(
            [[*self.workers], *zip(self.apis, self.workers, strict=True)]
        )
        self.killed, self._killing = 0, threading.Lock()

    def request(self, method, path, **options):
        return self._client.request(method, next(self._turns).url + path, **options)

    def kill_two(self):
        """In turn both workers, and each API with one of them."""
        with self._killing:
            if self.killed < KILLS:
                self.killed += 1
                kill_and_restart(next(self._victims))


def kill_and_restart(processes):
    for each in processes:
        each.kill()
    for each in processes:
        each.start()


class Championship:
    def __init__(self, site, pool, terms):
        self.site, self.pool, self.api = site, pool, Insisting(site)
        wait_until(lambda: self.api.send("GET", "/readyz"))
        self.organiser = self.api.post("/v1/players", json={"name": "Olga"})["token"]
        self.club = self.api.post("/v1/clubs", self.organiser, json={"name": "El Envido"})
        body = {"club": self.club["id"], "name": "Open", "table": TABLE} | terms
        self.path = (
            f"/v1/tournaments/{self.api.post('/v1/tournaments', self.organiser, json=body)['id']}"
        )
        self.tokens, self.entry_of = {}, {}
        list(pool.map(self.enter, range(ENTRIES)))

    def enter(self, number):
        player = self.api.post("/v1/players", json={"name": f"Player {number}"})
        id, token, invitation = player["id"], player["token"], self.club["invitation"]
        self.api.post(
            f"/v1/clubs/{self.club['id']}/members", token, json={"invitation": invitation}
        )
        entry = self.api.post(f"{self.path}/entries", token, json={"name": "X", "players": [id]})
        self.tokens[id], self.entry_of[id] = token, entry["id"]

    def play(self, game):
        """One game in ten is played out, and in the rest somebody resigns."""
        table, chance = f"/v1/tables/{game['table']}", random.Random(game["table"])
        tokens = [self.tokens[each] for each in game["players"]]
        for token in tokens:
            self.api.post(f"{table}/seats", token, json={})
        if chance.random() > 0.1:
            self.api.post(f"{table}/resignation", chance.choice(tokens))
        while (view := self.api.send("GET", table, tokens[0]))["status"] == "playing":
            token = tokens[view["to_act"][0]]
            legal = self.api.send("GET", table, token)["legal"]
            self.api.post(f"{table}/actions", token, json=chance.choice(legal))

    def run(
        self,
    ):
        """The first kill falls on the start, while the first tables are being opened."""
        ended = itertools.count(1)

        def play(game):
            self.play(game)
            if next(ended) % GAMES_A_KILL == 0:
                self.site.kill_two()

        starting = self.pool.submit(self.api.post, f"{self.path}/start", self.organiser)
        wait_until(lambda: self.api.send("GET", "/v1/tables", ADMIN_TOKEN)["tables"])
        kill_and_restart(self.site.apis)
        view, games, give_up = starting.result(), {}, time.monotonic() + PATIENCE_SECONDS
        while view["status"] == "playing":
            assert time.monotonic() < give_up
            for game in (game for match in view["matches"] for game in match["games"]):
                if game["table"] not in games:
                    games[game["table"]] = self.pool.submit(play, game)
            for each in games.values():
                assert not each.done() or each.result() is None
            later = {"after": view["version"], "wait": 2}
            view = self.api.send("GET", self.path, self.organiser, params=later)
        for each in games.values():
            each.result()
        return view

    def every_table(self):
        query = {"limit": 200}
        while query.get("cursor", True):
            page = self.api.send("GET", "/v1/tables", ADMIN_TOKEN, params=query)
            yield from page["tables"]
            query["cursor"] = page["next"]

    def every_result(self):
        page = {"cursor": "0"}
        while (page := self._results_after(page["cursor"]))["results"]:
            yield from page["results"]

    def _results_after(self, cursor):
        return self.api.send("GET", "/v1/results", ADMIN_TOKEN, params={"after": cursor})


@pytest.mark.parametrize(
    ("terms", "matches"),
    [({"format": "knockout", "best_of": 3}, 255), ({"format": "groups"}, 64 * 6 + 127)],
    ids=["knockout", "groups"],
)
def test_no_table_opens_twice_and_no_result_counts_twice(tmp_path, terms, matches):
    with ExitStack() as stack:
        site = Site(stack, tmp_path)
        pool = ThreadPoolExecutor(CLIENTS)
        stack.callback(pool.shutdown, cancel_futures=True)
        championship = Championship(site, pool, terms)
        view = championship.run()
        assert (view["status"], len(view["matches"]), site.killed) == ("finished", matches, KILLS)

        # A table that was opened twice would still be waiting, and the operator sees every table.
        played = sorted(table for match in view["matches"] for table in match["tables"])
        wait_until(lambda: all(each["ended_at"] for each in championship.every_table()))
        assert sorted(each["id"] for each in championship.every_table()) == played
        results = list(championship.every_result())
        assert sorted(each["table"] for each in results) == played
        logged = [line for each in site.apis + site.workers for line in each.lines()]
        assert [line for line in logged if line["level"] == "error"] == []

    games_won, scored, conceded = (
        {each["id"]: Counter() for each in view["matches"]},
        Counter(),
        Counter(),
    )
    for result in results:
        sides = [championship.entry_of[seat["player"]] for seat in result["seats"]]
        games_won[result["match"]][sides[result["winners"][0]]] += 1
        for entry, rival, score in zip(sides, sides[::-1], result["scores"], strict=True):
            scored[entry] += min(score, TARGET)
            conceded[rival] += min(score, TARGET)
    needed = view["best_of"] // 2 + 1
    for match in view["matches"]:
        won = games_won[match["id"]]
        assert won[match["winner"]] == needed > won.total() - needed
    wins = Counter(match["winner"] for match in view["matches"])
    assert {
        line["entry"]: (line["wins"], line["points_for"], line["points_against"])
        for line in view["standings"]
    } == {id: (wins[id], scored[id], conceded[id]) for id in championship.entry_of.values()}
