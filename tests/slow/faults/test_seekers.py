"""A crowd of seekers on two APIs and two workers, of which one each is killed midway."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx

from tests.faults.insisting import Insisting, bearing
from tests.support.client import Client
from tests.support.roles import ADMIN_TOKEN, Api, Worker
from tests.support.servers import RedisServer, wait_until


class Balancer:
    """Sends a seeker's requests to each API in turn, as a proxy would."""

    def __init__(self, clients):
        self._clients = itertools.cycle(clients)

    def request(self, *arguments, **options):
        return next(self._clients).request(*arguments, **options)


def find_a_game(api, name, seats, on_matched):
    """Returns the seek's path, and the table at which the game started."""
    path = "/v1/seeks/" + api.post("/v1/seeks", json={"game": "truco", "seats": seats})["id"]
    while True:
        seek = api.send("GET", path, params={"wait": 10})
        assert seek["status"] != "expired"
        if seek["status"] == "waiting":
            continue
        on_matched()
        table = f"/v1/tables/{seek['table']}"
        join = {"name": name, "invitation": seek["invitation"]}
        token = api.post(f"{table}/seats", json=join)["token"]
        view = api.send("GET", table, token)
        while view["status"] == "waiting":
            view = api.send("GET", table, token, params={"after": view["seq"], "wait": 10})
        if view["status"] == "playing":
            return path, view["id"]


def seek_in_a_crowd(folder, count, redis_url, midway=lambda: None, **settings):
    """Two in five want a table of four, so `count` must be a multiple of 10."""
    with ExitStack() as stack:
        enter = stack.enter_context
        workers = [enter(Worker(folder / f"worker-{n}", redis_url, **settings)) for n in range(2)]
        apis = [enter(Api(folder / f"api-{n}", redis_url, **settings)) for n in range(2)]
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        clients = [enter(Client(api.url, limits=limits)) for api in apis]
        wait_until(lambda: all(each.get("/readyz").is_success for each in clients))
        matches = itertools.count(1)

        def kill_midway():
            if next(matches) == count // 4:
                apis[0].kill()
                workers[0].kill()
                midway()

        def seek(number):
            api = Insisting(Balancer(clients))
            return find_a_game(api, f"seeker {number}", 4 if number % 5 < 2 else 2, kill_midway)

        with ThreadPoolExecutor(count) as pool:
            found = list(pool.map(seek, range(count)))

        operator = enter(Client(apis[1].url, headers=bearing(ADMIN_TOKEN)))
        games = {table for _, table in found}
        wait_until(lambda: games <= {each["id"] for each in operator.listing(status="playing")})
        playing = operator.listing(status="playing")
        names = [seat["name"] for table in playing for seat in table["seats"]]
        assert sorted(names) == sorted(f"seeker {number}" for number in range(count))
        assert operator.listing(status="waiting") == []
        assert all(operator.get(path).json()["table"] == table for path, table in found)
        assert not any(line["level"] == "error" for line in apis[1].lines() + workers[1].lines())


def test_every_seeker_ends_in_exactly_one_game_though_processes_are_killed(tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        seek_in_a_crowd(tmp_path, 20, redis.url)
