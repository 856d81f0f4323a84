"""The example requests of /docs, pasted into a shell."""

import html
import re
from contextlib import ExitStack

from api.openapi.examples import example
from tests.slow.clients.running import run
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
            r"/(me|players)\b": self.player,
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
        return {"ID": player["id"], "PLAYER": player["token"]}

    def second_token(self):
        values = self.player()
        headers = {"Authorization": f"Bearer {values['PLAYER']}"}
        return values | {"ID": ok(self._client.post("/v1/me/tokens", headers=headers))["id"]}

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


def _variables(player):
    return {"ID": player.id, "TOKEN": player.token, "SEAT": player.seat}


def test_every_example_succeeds_at_some_stage_of_a_game(server, tmp_path):
    with Client(server.url) as client:
        document = ok(client.get("/openapi.json"))
        terms = example(document, document["components"]["schemas"]["NewTable"])
        commands = re.findall("<pre><code>(curl.*?)</code>", client.get("/docs").text, re.DOTALL)
        # Every route but the socket.
        assert len(commands) == sum(map(len, document["paths"].values())) - 1

        usual = {"URL": server.url, "ADMIN": ADMIN_TOKEN, "SEAT": 0, "SEQ": 1, "DISPUTE": 1, "N": 1}
        for command in map(html.unescape, commands):
            with ExitStack() as cleanup:
                values = usual | Stages(server, client, terms, cleanup).for_example(command)
                status = run("sh", "-c", SHELL % command, cwd=tmp_path, **values)
            assert status.startswith("2"), f"{command}\n{(tmp_path / 'answer').read_text()}"
