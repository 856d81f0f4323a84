"""A club's tournament, driven through the API by its organiser and its players."""

from tests.quick.database.club import DISPUTE
from tests.quick.database.clubhouse import Clubhouse, send
from tests.support.client import Viewer, ok

TRUCO = {"game": "truco", "seats": 2, "options": {"target": 9}}


class Cup:
    def __init__(self, server, entries=0, house=None, **terms):
        self.server, self.house = server, house or Clubhouse(server)
        self.organiser, self.players = self.house.founder, {}
        created = ok(create(self.house, **terms))
        self.id, self.size = created["id"], created["entry_size"]
        self.path = f"/v1/tournaments/{self.id}"
        for _ in range(entries):
            ok(self.enter([self.member() for _ in range(self.size)]))

    def member(self, name=None):
        player = self.house.member(name or f"Player {len(self.players) + 1}")
        self.players[player.id] = player
        return player

    def send(self, method, path="", body=None, by=None, key=None):
        return send(self.server, by or self.organiser, method, self.path + path, body, key)

    def enter(self, players, name="Los Primos", by=None, key=None, **fields):
        body = {"name": name, "players": [each.id for each in players]} | fields
        return self.send("POST", "/entries", body, by, key)

    def start(self):
        ok(self.send("POST", "/start"))
        return self

    def view(self, query="", by=None):
        return ok(self.send("GET", query, by=by))

    def match(self, id):
        return self.view(f"/matches/{id}")

    def history(self, type):
        return [each for each in self.view("/events")["events"] if each["type"] == type]

    def set_result(self, match, winner, reason="Agreed"):
        return self.send("PUT", f"/matches/{match}/result", {"winner": winner, "reason": reason})

    def at(self, game, seat):
        return Viewer(self.server.client, game["table"], self.players[game["players"][seat]].token)

    def sit(self, match, seats=None):
        """Seat the players of a match's last game, and return that game."""
        game = self.match(match)["games"][-1]
        for seat in range(len(game["players"])) if seats is None else seats:
            ok(self.at(game, seat).post("/seats", {}))
        return game

    def end(self, game, winner):
        """The side that is not `winner`'s resigns."""
        ok(self.at(game, 1 - game["sides"].index(winner)).post("/resignation"))
        self.server.work()
        return game

    def play(self, match, winner):
        return self.end(self.sit(match), winner)

    def dispute(self, game):
        ok(self.at(game, 0).post("/disputes", DISPUTE))

    def rule(self, game, winner):
        """Award a game to an entry, or with None annul it."""
        remedy = {"type": "award", "side": game["sides"].index(winner)} if winner else None
        ruling = {"outcome": "upheld", "note": "So it was", "remedy": remedy or {"type": "annul"}}
        path = f"/v1/admin/tables/{game['table']}/disputes/1/ruling"
        ok(send(self.server, self.organiser, "POST", path, ruling))

    def table(self, id):
        return Viewer(self.server.client, id, self.organiser.token).view()


def create(house, by=None, key=None, **terms):
    body = {"club": house.id, "name": "Spring Cup", "format": "knockout", "table": TRUCO} | terms
    return send(house.server, by or house.founder, "POST", "/v1/tournaments", body, key)
