"""The service and its API in this process, with a database and a clock that tests drive."""

import zlib
from contextlib import suppress

import sqlalchemy as sa

from service.store.entries import EVENTS
from service.store.sql.schema import metadata
from tests.support.client import SHORT_GAMES, Client, Table, Viewer, ok
from tests.support.in_process import FlaskTransport
from tests.support.rig import Rig
from tests.support.roles import ADMIN_TOKEN

DISPUTE = {"round": 1, "reason": "The deal"}


class Club(Rig):
    def __init__(self, redis_url, transport=FlaskTransport, **settings):
        super().__init__(redis_url, admin_token=ADMIN_TOKEN, **settings)
        transport = transport(self, follows_real_time=False)
        self.app = transport.app
        self.client = Client("http://localhost", transport=transport)
        operator = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
        self.operator = Client("http://localhost", transport=transport, headers=operator)

    def resigned(self, *names, **terms):
        """A table that has just ended, a second after the one before."""
        self.wait(1)
        table = self.client.open(**terms)
        for name in names or ("Ana", "Beto"):
            table.join(name)
        ok(table.players[0].post("/resignation", key="resign"))
        return table

    def archived(self, *names, **terms):
        table = self.resigned(*names, **terms)
        self.later()
        assert not self.service.streams.exists(EVENTS, table.id)
        return table

    def member(self, name="Ana"):
        return Member(self.client, **ok(self.client.post("/v1/players", json={"name": name})))

    def hosted(self, game="brisca", seats=2, **terms):
        """A new table, with `host` and `invited`, who bear the two tokens that came with it."""
        body = {"game": game, "seats": seats, "options": SHORT_GAMES[game], "bot_delay": 0} | terms
        return hosted(self.client, ok(self.client.post("/v1/tables", json=body)))

    def later(self, seconds=601):
        self.wait(seconds)
        self.work()

    def as_operator(self, table):
        return Viewer(self.operator, table.id)

    def table(self, table_id):
        return Table(self.client, table_id)

    def results(self, client=None, **query):
        return ok((client or self.client).get("/v1/results", params=query))["results"]

    def sql(self, statement, **values):
        with self.service.database.required().database.write() as connection:
            done = connection.execute(sa.text(statement), values)
            return done.all() if done.returns_rows else None

    def all_that_is_stored(self):
        """Every key and value of both stores, with compressed parts opened."""
        found = [self.redis.keys()]
        readers = {
            b"stream": self.redis.xrange,
            b"hash": self.redis.hgetall,
            b"string": self.redis.get,
        }
        readers |= {b"zset": lambda key: self.redis.zrange(key, 0, -1)}
        found += [readers.get(self.redis.type(key), str)(key) for key in self.redis.scan_iter()]
        for name in metadata.tables:
            found += [value for row in self.sql(f"SELECT * FROM {name}") for value in row]
        return repr([_opened(each) for each in found])


class Member:
    """A player, on one device."""

    def __init__(self, client, id, name, token, recovery_code=None):
        self.client, self.id, self.name, self.token = client, id, name, token
        self.recovery_code = recovery_code

    def send(self, method, path="", body=None, **query):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.client.request(
            method, f"/v1/me{path}", json=body, params=query, headers=headers
        )

    def other_device(self):
        return Member(self.client, self.id, self.name, ok(self.send("POST", "/tokens"))["token"])

    def at(self, table):
        return Viewer(self.client, table.id, self.token)

    def join(self, table, **fields):
        return table.join(None, self.token, **fields)

    def rating(self, game="brisca"):
        return ok(self.client.get(f"/v1/players/{self.id}"))["ratings"].get(game)


def hosted(client, view):
    table = Table(client, view["id"])
    table.host = Viewer(client, table.id, view["host_token"])
    table.invited = Viewer(client, table.id, view["invitation"])
    return table


def _opened(value):
    if isinstance(value, list):
        return [_opened(each) for each in value]
    with suppress(TypeError, zlib.error):
        return zlib.decompress(value)
    return value
