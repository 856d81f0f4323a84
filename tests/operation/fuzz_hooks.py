"""Loaded by Schemathesis: puts real tables and tokens into most of its requests."""

import os
import random
from functools import cache

import schemathesis

from tests.operation.roles import ADMIN_TOKEN
from tests.support.client import SHORT_GAMES, Client, ok

_client = Client(os.environ["FUZZ_URL"])
_chance = random.Random(os.environ["FUZZ_SEED"])
_live = {}


@cache
def _ended(game):
    table = _client.start(game)
    if table.play_out(moves=6)["status"] == "playing":
        ok(table.players[0].post("/resignation"))
    return table


def _playing(game):
    if game not in _live or _live[game].view()["status"] != "playing":
        _live[game] = _client.start(game)
    return _live[game]


def _table_for(case):
    game = _chance.choice(list(SHORT_GAMES))
    if case.path.endswith(("/stream", "/record", "/rematch")) or _chance.random() < 0.2:
        return _ended(game)  # The stream of any other would never end.
    if case.path.endswith("/seats"):
        return _client.open(game)
    if case.method == "DELETE" or case.path.endswith("/ruling"):
        table = _client.start(game)
        ok(table.players[0].post("/disputes", {"round": 1, "reason": "The deal"}))
        return table
    return _playing(game)


@schemathesis.hook
def before_call(context, case, kwargs):
    # Or else the answer could take 30 s: Schemathesis also finds real tables by itself.
    if "wait" in (case.query or {}):
        case.query["after"] = 0
    if _chance.random() < 0.1 and not case.path.endswith("/stream"):
        return
    token = ADMIN_TOKEN if case.path.startswith("/v1/admin") else None
    if "{id}" in case.path:
        table = _table_for(case)
        seat = _chance.randrange(2)
        real = {"id": table.id, "seat": seat, "seq": _chance.randint(1, 4), "dispute": 1}
        for name in list(case.path_parameters):
            if name == "id" or _chance.random() < 0.7:
                case.path_parameters[name] = real[name]
        if player := table.players.get(seat):
            token = token or player.token
            if case.path.endswith("/actions") and _chance.random() < 0.3:
                case.body = _chance.choice(player.view()["legal"] or [case.body])
    elif case.path == "/v1/audits" and _chance.random() < 0.3:
        case.body = ok(_ended(_chance.choice(list(SHORT_GAMES))).get("/record"))
    if token:
        case.headers["Authorization"] = f"Bearer {token}"
