"""Blocks and bans."""

from collections import defaultdict
from itertools import islice
from unittest.mock import patch

import pytest

from service.errors import RefusedError
from service.players.callers import Caller
from service.queries.waiting import StreamQuery
from service.store.redis.wakeups import player_topic
from tests.quick.database.test_private import operations
from tests.support.client import ok, refusal
from tests.support.roles import ADMIN_TOKEN
from tests.support.sockets import socket_into

BANNED = 403, "banned"


def ban(club, member, method="PUT"):
    assert club.operator.request(method, f"/v1/admin/players/{member.id}/ban").status_code == 204


def blocked_by(member):
    return [each["name"] for each in ok(member.send("GET", "/blocks"))["blocks"]]


def test_blocks_are_a_set_that_only_their_owner_reads(club, monkeypatch):
    monkeypatch.setattr("service.commands.moderation.MOST_BLOCKS", 2)
    ana, beto, cata, dani = map(club.member, ("Ana", "Beto", "Cata", "Dani"))
    for other in (beto, cata, beto):
        assert ana.send("PUT", f"/blocks/{other.id}").status_code == 204
    assert (blocked_by(ana), blocked_by(beto)) == (["Beto", "Cata"], [])
    assert beto.id not in club.client.get(f"/v1/players/{ana.id}").text
    assert refusal(ana.send("PUT", f"/blocks/{dani.id}")) == (409, "too_many_blocks")
    assert refusal(ana.send("PUT", f"/blocks/{ana.id}")) == (422, "cannot_block_yourself")
    assert refusal(ana.send("PUT", "/blocks/nobody")) == (404, "no_such_player")
    cata.send("DELETE")
    assert ana.send("PUT", f"/blocks/{dani.id}").status_code == 204
    for _ in range(2):
        assert ana.send("DELETE", f"/blocks/{beto.id}").status_code == 204
    assert blocked_by(ana) == ["Dani"]


def test_only_the_operator_bans(club):
    ana = club.member()
    path, own = f"/v1/admin/players/{ana.id}/ban", {"Authorization": f"Bearer {ana.token}"}
    for method in ("GET", "PUT", "DELETE"):
        assert refusal(club.client.request(method, path, headers=own)) == (401, "not_the_operator")
        missing = club.operator.request(method, "/v1/admin/players/0/ban")
        assert refusal(missing) == (404, "no_such_player")
    assert ok(club.operator.get(path)) == {"banned": False}
    ban(club, ana)
    assert ok(club.operator.get(path)) == {"banned": True}


def test_every_route_that_takes_a_player_s_token_refuses_a_banned_one(club):
    ana, table = club.member(), club.client.open()
    seat, _ = ana.join(table), table.join("Beto")
    ban(club, ana)
    document, answers = ok(club.client.get("/openapi.json"))["paths"], {}
    for method, path, body in operations(club):
        if not document[path][method]["security"] or "/admin/" in path or "/socket" in path:
            continue
        is_of_table = "/tables/{id}" in path
        id = table.id if is_of_table else ana.id
        address = path.format_map(defaultdict(lambda: 1, id=id, player=ana.id, seat=0))
        # These give everybody the same at a public table, and only it can verify a seat's token.
        reads_seat = is_of_table and not path.endswith(("/record", "/case", "/audit"))
        for token in (ana.token, seat.token) if reads_seat else (ana.token,):
            headers = {"Authorization": f"Bearer {token}"}
            answers[method, path, token[:4]] = club.client.request(
                method, address, json=body, headers=headers
            )
    assert len(answers) > 50
    assert {key: got.status_code for key, got in answers.items() if "banned" not in got.text} == {}
    with socket_into(club.app, table.id) as socket:
        assert socket.hello(seat.token)["problem"]["code"] == "banned"


def test_a_ban_ends_the_streams_that_are_open(club):
    ana, own, watched = club.member(), club.client.open(), club.client.open()
    seat, waiting = ana.join(own), club.service.waiting
    own.join("Beto")
    ticket = ok(ana.at(watched).post("/tickets"))["ticket"]
    streams = [
        club.service.own_stream.follow(Caller(ana.token)),
        waiting.follow(Caller(seat.token), own.id, StreamQuery()),
        waiting.follow(Caller(), watched.id, StreamQuery(ticket=ticket)),
    ]
    for stream in streams:
        next(stream)
    ban(club, ana)
    for topic in (player_topic(ana.id), own.id, watched.id):
        club.service.wakeups.wake(topic, None)
    for stream in streams:
        with pytest.raises(RefusedError, match="banned"):
            list(islice(stream, 3))


@pytest.mark.parametrize("dies_half_way", [False, True])
def test_a_banned_player_holds_up_no_table_and_may_come_back_to_a_game(club, dies_half_way):
    ana, playing = club.member(), club.client.open()
    waiting, kept = club.hosted(reserved={"0": ana.id}), club.hosted(reserved={"1": ana.id})
    seat, beto = ana.join(playing), playing.join("Beto")
    ana.join(waiting)
    if dies_half_way:
        with patch.object(club.service.profiles, "publish"):
            club.service.moderation.set_ban(Caller(ADMIN_TOKEN), ana.id, banned=True)
    else:
        ban(club, ana)
    club.work()
    club.work()
    for table in (waiting, kept):
        assert [(s["name"], s["kept"]) for s in table.view()["seats"]] == [(None, False)] * 2
    assert (beto.view()["away"], beto.view()["to_act"]) == ([seat.seat], [beto.seat])
    assert refusal(seat.post("/seats/0/return")) == BANNED
    ban(club, ana, "DELETE")
    assert ok(seat.post("/seats/0/return"))["away"] == []
    ok(seat.post("/resignation"))
    report = ok(beto.get("/audit"))
    assert report["valid"]
    assert {each["name"]: each["ok"] for each in report["checks"]}["rules"]
    ban(club, ana)
    for path in ("/record", "/case", "/audit"):
        assert seat.get(path).content == playing.get(path).content
