"""A club with two members who play at its tables."""

from service.commands.requests import NewTable
from tests.quick.database.club import DISPUTE, hosted
from tests.quick.database.clubhouse import Clubhouse
from tests.support.client import SHORT_GAMES, ok

TERMS = {"game": "brisca", "seats": 2, "options": SHORT_GAMES["brisca"]}


def ask(player, method, path, body=None, **query):
    headers = {"Authorization": f"Bearer {player.token}"}
    return player.client.request(method, f"/v1{path}", json=body, params=query, headers=headers)


class Circle(Clubhouse):
    def __init__(self, server, founder=None, **fields):
        super().__init__(server, founder, **fields)
        self.ana, self.beto = self.member("Ana"), self.member("Beto")

    def try_to_open(self, player, **terms):
        return ask(player, "POST", "/tables", TERMS | {"club": self.id} | terms)

    def open(self, **terms):
        return hosted(self.server.client, ok(self.try_to_open(self.ana, **terms)))

    def started(self, **terms):
        table = self.open(**terms)
        self.ana.join(table)
        self.beto.join(table)
        return table

    def disputed(self, **terms):
        table = self.started(**terms)
        ok(self.ana.at(table).post("/disputes", DISPUTE))
        self.server.work()
        return table

    def match(self):
        players, opener = [self.ana.id, self.beto.id], self.server.service.new_tables
        id = opener.open_for_match("game 1", NewTable(**TERMS), players, self.id, "cup", "final")
        self.server.work()
        return self.server.table(id)
