"""The example requests of /docs, pasted into a shell."""

import html
import re

import pytest

from api.openapi.examples import example
from tests.slow.clients.running import run
from tests.support.client import Client, Table, ok
from tests.support.roles import ADMIN_TOKEN

# The status goes to a file, which leaves the body alone in a pipe.
SHELL = """curl() { command curl -sS -m 30 -w '%%{stderr}%%{http_code}' "$@" 2>status; }
%s >answer
cat status"""


def situations(client, terms):
    """The variables for a table opened as the page's example is, at each stage of its life."""

    def opened(**changes):
        view = ok(client.post("/v1/tables", json=terms | changes))
        return Table(client, view["id"]), {"ID": view["id"], "HOST": view["host_token"]}

    # The ended one is first, since the stream of any other would never end.
    table, values = opened()
    player = table.join()
    ok(player.post("/resignation"))
    ok(player.post("/disputes", {"round": 1, "reason": "The deal"}))
    ok(player.post("/review"))
    yield values | {"TOKEN": player.token}

    table, values = opened(bots={})
    for player in (table.join(), table.join()):  # Either may be first to act.
        yield values | {"TOKEN": player.token}

    table, values = opened()
    table.join()
    yield values | {"TOKEN": table.on_turn().token}

    yield opened()[1] | {"TOKEN": ""}

    table, values = opened(bot_delay=0, options={"target": 1})
    player = table.join()
    table.play_out()
    yield values | {"TOKEN": player.token}

    table, values = opened(turn_seconds=0.1, bots={}, options={"target": 1000})
    player = table.join()
    table.join()
    table.wait_for(lambda view: player.seat in view["away"])
    yield values | {"TOKEN": player.token}


def players_situations(client):
    """The variables for a new player. `ID` is its own, and then its token's."""
    player = ok(client.post("/v1/players", json={"name": "Ana"}))
    yield {"ID": player["id"], "PLAYER": player["token"]}

    added = ok(client.post("/v1/me/tokens", headers={"Authorization": f"Bearer {player['token']}"}))
    yield {"ID": added["id"], "PLAYER": player["token"]}


def test_every_example_succeeds_at_some_stage_of_a_game(server, tmp_path):
    with Client(server.url) as client:
        document = ok(client.get("/openapi.json"))
        terms = example(document, document["components"]["schemas"]["NewTable"])
        commands = re.findall("<pre><code>(curl.*?)</code>", client.get("/docs").text, re.DOTALL)
        assert len(commands) == sum(map(len, document["paths"].values()))

        for command in map(html.unescape, commands):
            is_players = re.search(r"/(me|players)\b", command)
            for own in players_situations(client) if is_players else situations(client, terms):
                values = own | {"URL": server.url, "ADMIN": ADMIN_TOKEN}
                values |= {"SEAT": 0, "SEQ": 1, "DISPUTE": 1, "N": 1}
                if run("sh", "-c", SHELL % command, cwd=tmp_path, **values).startswith("2"):
                    break
            else:
                pytest.fail(f"Always refused:\n{command}")
