"""The example requests of /docs, pasted into a shell."""

import html
import json
import re
from contextlib import ExitStack

from api.openapi.examples import example
from tests.long.clients.running import run
from tests.support.client import Client, Table, ok
from tests.support.endless_tables import closed_afterwards
from tests.support.roles import ADMIN_TOKEN

# The status goes to a file, which leaves the body alone in a pipe.
SHELL = """curl() { command curl -sS -m 30 -w '%%{stderr}%%{http_code}' "$@" 2>status; }
%s >answer
cat status"""


class Stages:
    """Each stage gives the variables for a new player, or for a table like the page's example."""

    def __init__(self, server, client, terms, cleanup):
        self._server, self._client, self._terms, self._cleanup = server, client, terms, cleanup

    def for_example(self, command):
        stages = {
            r"/me/tokens/": self.second_token,
            r"/me/recovery-code": self.without_a_code,
            r"/me/blocks/|/clubs/|/tournaments\"": self.club,
            r"/matches/": self.tournament_in_play,
            r"/start": lambda: self.tournament(["PLAYER_ID", "SUBSTITUTE"]),
            r"/entries/": lambda: self.tournament(["PLAYER_ID"]),
            r"/tournaments/": self.tournament,
            r"/(me|players|recoveries|clubs)\b": self.player,
            r"/seeks/": self.seek,
            r'/move"': self.seated,
            r'/seats"|\$HOST': self.waiting,
            r"/hint": self.against_a_bot,
            r"/return": self.away,
            r"\$ID/(actions|seats|resignation|keys|closing)": self.in_play,
            r"/sheet": self.played_out,
            r"/review": self.reviewed,
            r"\$(ID|TOKEN)": self.disputed,
        }
        return next((each for text, each in stages.items() if re.search(text, command)), dict)()

    def player(self):
        player = ok(self._client.post("/v1/players", json={"name": "Ana"}))
        return {"ID": player["id"], "PLAYER": player["token"], "CODE": player["recovery_code"]}

    def without_a_code(self):
        values = self.player()
        path = f"/v1/admin/players/{values['ID']}/recovery-code"
        self._client.delete(path, headers=_bearing(ADMIN_TOKEN)).raise_for_status()
        return values

    def club(self):
        """With its organiser's token, and two members' ids."""
        organiser, members = self.player()["PLAYER"], [self.player(), self.player()]
        club = self._post(organiser, "/clubs", {"name": "El Envido"})
        for each in members:
            invitation = {"invitation": club["invitation"]}
            self._post(each["PLAYER"], f"/clubs/{club['id']}/members", invitation)
        values = {"ID": club["id"], "CLUB": club["id"], "INVITATION": club["invitation"]}
        ids = {"PLAYER_ID": members[0]["ID"], "SUBSTITUTE": members[1]["ID"]}
        return values | ids | {"PLAYER": organiser}

    def tournament(self, entrants=()):
        values = self.club()
        token, table = values["PLAYER"], {"game": "truco", "seats": 2}
        terms = {"club": values["CLUB"], "name": "Cup", "format": "knockout", "table": table}
        values["ID"] = self._post(token, "/tournaments", terms)["id"]
        path = f"/tournaments/{values['ID']}"
        cancel = {"json": {"reason": "Agreed by both"}, "headers": _bearing(token)}
        self._cleanup.callback(self._client.post, f"/v1{path}/cancel", **cancel)
        for name in entrants:
            entry = {"name": "Los Primos", "players": [values[name]]}
            values["ENTRY"] = values["WINNER"] = self._post(token, f"{path}/entries", entry)["id"]
        return values

    def tournament_in_play(self):
        values = self.tournament(["PLAYER_ID", "SUBSTITUTE"])
        self._post(values["PLAYER"], f"/tournaments/{values['ID']}/start", {})
        return values | {"MATCH": "1-1"}

    def seek(self):
        id = ok(self._client.post("/v1/seeks", json={"game": "escoba", "seats": 3}))["id"]
        self._cleanup.callback(self._client.delete, f"/v1/seeks/{id}")
        return {"ID": id, "TOKEN": "none"}

    def seated(self):
        table = Table(self._client, self.waiting(bots={})["ID"])
        return _variables(table.join()) | {"SEAT": 1}

    def _post(self, token, path, body):
        return ok(self._client.post(f"/v1{path}", json=body, headers=_bearing(token)))

    def second_token(self):
        values = self.player()
        return values | {"ID": self._post(values["PLAYER"], "/me/tokens", None)["id"]}

    def waiting(self, **changes):
        view = ok(self._client.post("/v1/tables", json=self._terms | changes))
        return {"ID": view["id"], "HOST": view["host_token"]}

    def against_a_bot(self):
        return _variables(self._start().on_turn())

    def in_play(self):
        return _variables(self._start(bots={}).on_turn())

    def away(self):
        table = self._start(bots={}, turn_seconds=0.1, bot_delay=0.1, options={"target": 1000})
        self._cleanup.enter_context(closed_afterwards(self._server, table.id))
        table.wait_for(lambda view: 0 in view["away"])
        return _variables(table.players[0])

    def played_out(self):
        table = self._start(options={"target": 1})
        table.play_out()
        return _variables(table.players[0])

    def reviewed(self):
        player = self._resigned()
        ok(player.post("/review"))
        return _variables(player)

    def disputed(self):
        player = self._resigned()
        ok(player.post("/disputes", {"round": 1, "reason": "The deal"}))
        return _variables(player)

    def _resigned(self):
        player = self._start(bots={}).players[0]
        ok(player.post("/resignation"))
        return player

    def _start(self, **changes):
        table = Table(self._client, self.waiting(**changes)["ID"])
        for seat in table.view()["seats"]:
            if not seat["bot"]:
                table.join()
        return table


def _bearing(token):
    return {"Authorization": f"Bearer {token}"}


def _variables(player):
    return {"ID": player.id, "TOKEN": player.token, "SEAT": player.seat}


def test_every_example_succeeds_at_some_stage_of_a_game(server, tmp_path):
    refused = {}
    with Client(server.url) as client:
        document = ok(client.get("/openapi.json"))
        terms = example(document, document["components"]["schemas"]["NewTable"])
        commands = re.findall("<pre><code>(curl.*?)</code>", client.get("/docs").text, re.DOTALL)
        # Every route but the socket.
        assert len(commands) == sum(map(len, document["paths"].values())) - 1

        usual = {"URL": server.url, "ADMIN": ADMIN_TOKEN, "SEAT": 0, "SEQ": 1, "DISPUTE": 1, "N": 1}
        # A player's own stream has no end.
        for command in (html.unescape(each) for each in commands if "/me/stream" not in each):
            with ExitStack() as cleanup:
                values = usual | Stages(server, client, terms, cleanup).for_example(command)
                status = run("sh", "-c", SHELL % command, cwd=tmp_path, **values)
            if not status.startswith("2"):
                refused[command] = (tmp_path / "answer").read_text()
            elif '/seeks"' in command:  # Or else a later test's seeker would be matched with it.
                seek = json.loads((tmp_path / "answer").read_text())
                client.delete(f"/v1/seeks/{seek['id']}").raise_for_status()
    assert refused == {}
