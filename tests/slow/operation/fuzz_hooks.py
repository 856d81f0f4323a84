"""Loaded by Schemathesis: puts real tables, players and tokens into most of its requests."""

import os
import random
from functools import cache
from itertools import count
from threading import Timer

import schemathesis

from tests.support.client import SHORT_GAMES, Client, Table, ok
from tests.support.roles import ADMIN_TOKEN

_client = Client(os.environ["FUZZ_URL"])
_chance = random.Random(os.environ["FUZZ_SEED"])
_live = {}
_over = {}
_tournaments = count()


def _status(table):
    """None if there is no table yet, or a request has deleted it."""
    answer = table and table.get()
    return ok(answer)["status"] if answer and answer.status_code != 410 else None


def _ended(game):
    if not _status(_over.get(game)):
        table = _over[game] = _client.start(game)
        if table.play_out(moves=6)["status"] == "playing":
            ok(table.players[0].post("/resignation"))
    return _over[game]


def _playing(game):
    if _status(_live.get(game)) != "playing":
        _live[game] = _client.start(game)
    return _live[game]


def _table_for(case):
    game = _chance.choice(list(SHORT_GAMES))
    needs_the_end = case.path.endswith(("/stream", "/record", "/rematch", "/script"))
    if needs_the_end or _chance.random() < 0.2:
        return _ended(game)  # The stream of any other would never end.
    if case.path.endswith("/seats"):
        return _client.open(game)
    if case.method == "DELETE" or case.path.endswith("/ruling"):
        table = _client.start(game)
        ok(table.players[0].post("/disputes", {"round": 1, "reason": "The deal"}))
        return table
    return _playing(game)


def _new_player():
    return ok(_client.post("/v1/players", json={"name": "Ana"}))


def _bearing(token):
    return {"Authorization": f"Bearer {token}"}


@cache
def _rated_player():
    """One who has played every game rated, so that its lists and the leaderboard hold something."""
    ana, beto = _new_player(), _new_player()
    for game in SHORT_GAMES:
        table = _client.open(game, rated=True)
        table.join(token=beto["token"])
        table.join(token=ana["token"])
        ok(table.players[0].post("/resignation"))
    return ana


def _as_player(case):
    if case.path == "/v1/me/stream":  # It ends only with its token.
        token = _new_player()["token"]
        Timer(0.2, _client.delete, ["/v1/me"], {"headers": _bearing(token)}).start()
        return token
    # A write may erase its player, or use up its tokens.
    player = _rated_player() if case.method == "GET" else _new_player()
    if case.path == "/v1/me/tokens/{id}":
        added = ok(_client.post("/v1/me/tokens", headers=_bearing(player["token"])))
        case.path_parameters["id"] = added["id"]
    elif "{id}" in case.path:
        case.path_parameters["id"] = (player if case.method == "GET" else _new_player())["id"]
    elif "{player}" in case.path:
        case.path_parameters["player"] = _new_player()["id"]
    if "against" in (case.query or {}) and _chance.random() < 0.7:
        case.query["against"] = _new_player()["id"]
    return player["token"]


def _posted(player, path, body):
    return ok(_client.post(f"/v1{path}", json=body, headers=_bearing(player["token"])))


@cache
def _club(number):
    """Its organiser, and two members. No request is given the means to change it."""
    players = [_new_player() for _ in range(3)]
    club = _posted(players[0], "/clubs", {"name": "El Envido"})
    for each in players[1:]:
        _posted(each, f"/clubs/{club['id']}/members", {"invitation": club["invitation"]})
    return club["id"], players


def _as_founder(case):
    founder = _new_player()
    club = _posted(founder, "/clubs", {"name": "El Envido"})
    _fill_path(case, {"id": club["id"], "player": founder["id"]})
    if case.path.endswith(("/preview", "/members")) and _chance.random() < 0.5:
        case.body = {"invitation": club["invitation"]}
    return founder["token"]


def _as_organiser(case):
    # A club may have only so many unfinished tournaments.
    club, (organiser, *members) = _club(next(_tournaments) // 50)
    if "{id}" not in case.path:
        if isinstance(case.body, dict):
            case.body["club"] = club
        return organiser["token"]
    terms = {"club": club, "name": "Cup", "format": "knockout"}
    cup = _posted(organiser, "/tournaments", terms | {"table": {"game": "truco", "seats": 2}})
    path = f"/tournaments/{cup['id']}"
    entries = [{"name": each["name"], "players": [each["id"]]} for each in members]
    entry, _ = (_posted(organiser, f"{path}/entries", each)["id"] for each in entries)
    if "{match}" in case.path or _chance.random() < 0.3:
        _posted(organiser, f"{path}/start", {})
    _fill_path(case, {"id": cup["id"], "entry": entry, "match": "1-1"})
    return organiser["token"]


def _as_host(case):
    """At a table that waits, with one seat taken, one kept and two free."""
    terms = {"game": "truco", "seats": 4, "reserved": {"1": _new_player()["id"]}}
    opened = ok(_client.post("/v1/tables", json=terms | {"private": _chance.random() < 0.5}))
    Table(_client, opened["id"]).join(token=opened["invitation"])
    _name_table(case, opened["id"], _chance.randrange(4))
    if case.method == "PUT" and _chance.random() < 0.5:
        case.body = _chance.choice([{"bot": "basic"}, {"reserved": _new_player()["id"]}])
    return opened["host_token"]


def _as_seat(case):
    table, seat = _table_for(case), _chance.randrange(2)
    _name_table(case, table.id, seat)
    if not (player := table.players.get(seat)):
        return _new_player()["token"] if _chance.random() < 0.5 else None
    if case.path.endswith("/actions") and _chance.random() < 0.3:
        case.body = _chance.choice(player.view()["legal"] or [case.body])
    # Any ticket would outrank the token, and a made-up one is only ever refused.
    if "ticket" in (case.query or {}) and _chance.random() < 0.7:
        case.query["ticket"] = ok(player.post("/tickets"))["ticket"]
    return player.token


def _name_table(case, table_id, seat):
    real = {"id": table_id, "seat": seat, "seq": _chance.randint(1, 4), "dispute": 1, "n": 1}
    _fill_path(case, real)


def _fill_path(case, real):
    for name in list(case.path_parameters):
        if name == "id" or _chance.random() < 0.7:
            case.path_parameters[name] = real[name]


def _is_for_host(case):
    if case.path == "/v1/tables/{id}/seats/{seat}":
        return case.method == "PUT" or _chance.random() < 0.5
    return (case.method, case.path) == ("DELETE", "/v1/tables/{id}")


def _cut_waits_short(case):
    # Or else the answer could take 30 s: Schemathesis also finds real tables by itself.
    if "wait" in (case.query or {}):
        case.query["after" if case.path == "/v1/tables/{id}" else "wait"] = 0
    for name in {"rematch", "stay"} & set(case.query or {}):
        if case.path.endswith("/stream"):
            case.query[name] = "false"  # Or else it would outlast the table.


def _prepared(case):
    """Put real things into the request, and return the token to send it with, if any."""
    if case.path.startswith("/v1/clubs"):
        return _as_founder(case)
    if case.path.startswith("/v1/tournaments"):
        return _as_organiser(case)
    if case.path.startswith(("/v1/me", "/v1/players", "/v1/admin/players", "/v1/leaderboard")):
        return _as_player(case)
    if case.path == "/v1/seeks/{id}":
        seek = ok(_client.post("/v1/seeks", json={"game": "truco", "seats": 2}))
        case.path_parameters["id"] = seek["id"]
        return None
    if _is_for_host(case):
        return _as_host(case)
    if "{id}" in case.path:
        return _as_seat(case)
    if case.path == "/v1/audits" and _chance.random() < 0.3:
        case.body = ok(_ended(_chance.choice(list(SHORT_GAMES))).get("/record"))
    return None


@schemathesis.hook
def before_call(context, case, kwargs):
    _cut_waits_short(case)
    if _chance.random() < 0.1 and not case.path.endswith("/stream"):
        return
    token = _prepared(case)
    if token := ADMIN_TOKEN if case.path.startswith("/v1/admin") else token:
        case.headers.update(_bearing(token))
