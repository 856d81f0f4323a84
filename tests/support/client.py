"""A client that plays any game over HTTP, knowing nothing of it but `legal`.

table = client.start("truco", seats=4, bots=[1, 3])
table.players[0].view()
table.play_out()
"""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import httpx

from tests.support.bots_at_rest import bots_at_rest

ENDED = ("finished", "abandoned")
PATIENCE_SECONDS = 60
SHORT_GAMES = {
    "dedo_cagado": {},
    "truco": {"target": 1},
    # With bonuses a round often ends level, and then another is played.
    "brisca": {"target": 1, "bonuses": False},
    "escoba": {},
}

# Making one takes longer than a game does.
_tls = cache(httpx.create_ssl_context)


def ok(response):
    """The JSON of an answer that must be a success."""
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json()


def refusal(response):
    """The status and code of an answer that must be a problem."""
    assert response.headers["Content-Type"] == "application/problem+json", response.text
    return response.status_code, response.json()["code"]


def at_once(calls):
    """Make each call from a thread of its own, all released together."""
    barrier = threading.Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Client(httpx.Client):
    def __init__(self, url, **options):
        super().__init__(
            base_url=url, timeout=PATIENCE_SECONDS, trust_env=False, verify=_tls(), **options
        )

    def open(self, game="brisca", seats=2, bots=(), **terms):
        """A new table, by default for a short game. `bots` is seats, or seats to levels."""
        levels = bots if isinstance(bots, dict) else dict.fromkeys(bots, "basic")
        body = {"game": game, "seats": seats, "bots": levels, "bot_delay": 0}
        body["options"] = SHORT_GAMES[game]
        if game == "dedo_cagado" and seats > 2 and 0 < len(levels) < seats:
            # No seat here can tell whether a bot is about to discard, so it could not wait for it.
            body["options"] = {"discard": "automatic"}
        return Table(self, ok(self.post("/v1/tables", json=body | terms))["id"])

    def start(self, game="brisca", seats=2, bots=(), **terms):
        """A new table with a player in every seat that has no bot."""
        table = self.open(game, seats, bots, **terms)
        for seat in sorted(set(range(seats)) - {int(seat) for seat in bots}):
            table.join(f"guest {seat}", seat=seat)
        return table

    def listing(self, **filters):
        """Every page of `GET /v1/tables`."""
        return _all_pages(lambda **query: self.get("/v1/tables", params=query), "tables", filters)


class Message(NamedTuple):
    """A server-sent event. A heartbeat has none of the three."""

    event: str | None
    id: int | None
    data: dict | None


class Viewer:
    """Someone at a table. Paths are relative to the table's, and keywords make up the query."""

    def __init__(self, client, table_id, token=None):
        self.client = client
        self.id = table_id
        self.token = token
        self.path = f"/v1/tables/{table_id}"

    def headers(self, key=None):
        wanted = {"Authorization": self.token and f"Bearer {self.token}", "Idempotency-Key": key}
        return {name: value for name, value in wanted.items() if value}

    def get(self, path="", **query):
        return self.client.get(self.path + path, params=query, headers=self.headers())

    def post(self, path, body=None, key=None, **query):
        headers = self.headers(key)
        return self.client.post(self.path + path, json=body, params=query, headers=headers)

    def put(self, path, body):
        return self.client.put(self.path + path, json=body, headers=self.headers())

    def delete(self, path=""):
        return self.client.delete(self.path + path, headers=self.headers())

    def view(self, **query):
        return ok(self.get(**query))

    def replay(self, seq, **query):
        return ok(self.get(f"/replay/{seq}", **query))

    def events(self, **query):
        return _all_pages(lambda **query: self.get("/events", **query), "events", query)

    def moves(self, **query):
        return _all_pages(lambda **query: self.get("/moves", **query), "moves", query)

    def wait_for(self, condition):
        """The first view, by long poll, that meets `condition`."""
        view, give_up = self.view(), time.monotonic() + PATIENCE_SECONDS
        while not condition(view):
            assert view["status"] not in ENDED, f"The table ended first: {view}"
            assert time.monotonic() < give_up, f"The table is stuck: {view}"
            view = self.view(after=view["seq"], wait=5)
        return view

    @contextmanager
    def stream(self, headers=(), **query):
        """An iterator of the table's `Message`s."""
        headers = self.headers() | dict(headers)
        with self.client.stream("GET", f"{self.path}/stream", params=query, headers=headers) as got:
            assert got.status_code == 200, got.read()
            assert got.headers["Content-Type"].startswith("text/event-stream")
            yield _messages(got.iter_lines())


class Player(Viewer):
    """`seen` keeps the views that it was given while playing, without their receipts."""

    def __init__(self, client, table_id, seated):
        super().__init__(client, table_id, seated["token"])
        self.seat = seated["seat"]
        self.receipts = [seated["receipt"]]
        self.seen = []

    def act(self, action, key=None, **query):
        return self.post("/actions", action, key, **query)

    def leave(self, key=None):
        return self.client.delete(f"{self.path}/seats/{self.seat}", headers=self.headers(key))

    def move(self, choose=lambda legal: legal[0]):
        """Once the bots are at rest, make a legal move if there is one."""
        view = self.wait_for(bots_at_rest)
        self.seen.append(view)
        if view["legal"]:
            self.seen.append(ok(self.act(choose(view["legal"]), turn=view["turn"])))
            self.receipts.append(self.seen[-1].pop("receipt"))


class Table(Viewer):
    """A spectator that also knows who has joined. `players` is by seat."""

    def __init__(self, client, table_id):
        super().__init__(client, table_id)
        self.players = {}

    def join(self, name="guest", token=None, key=None, **fields):
        answer = Viewer(self.client, self.id, token).post("/seats", {"name": name, **fields}, key)
        player = Player(self.client, self.id, ok(answer))
        self.players[player.seat] = player
        return player

    def on_turn(self):
        """The player that the game waits for, once it waits for one; None if it has ended."""
        view = self.wait_for(lambda view: view["status"] in ENDED or self._awaited(view))
        return next(iter(self._awaited(view)), None)

    def play_out(self, seed=0, moves=2000):
        """Play at random to the end, or for so many moves, and return the spectator's view."""
        chance = random.Random(seed)

        for _ in range(moves):
            if (player := self.on_turn()) is None:
                break
            player.move(lambda legal: chance.choice(_discards(legal) or legal))
            # Seats that kept a new pair until their next turn could pass cards round for ever.
            while _discards(player.seen[-1]["legal"]):
                player.move(lambda legal: (_discards(legal) or legal)[0])
        return self.view()

    def resign_unless_ended(self):
        if self.view()["status"] not in ENDED:
            ok(self.players[0].post("/resignation"))

    def _awaited(self, view):
        return [self.players[seat] for seat in view["to_act"] if seat in self.players]


def _discards(legal):
    return [action for action in legal if action["type"] == "discard"]


def _all_pages(get, name, query):
    cursor = "cursor" if name == "tables" else "after"
    page = ok(get(**query))
    found = page[name]
    while page["next"] is not None:
        page = ok(get(**query | {cursor: page["next"]}))
        found += page[name]
    return found


def _messages(lines):
    fields, give_up = {}, time.monotonic() + PATIENCE_SECONDS
    for line in lines:
        assert time.monotonic() < give_up, "The stream has not ended"
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        else:
            seq, data = fields.get("id"), fields.get("data")
            yield Message(fields.get("event"), seq and int(seq), data and json.loads(data))
            fields = {}
