"""Blocks and bans."""

from unittest.mock import patch

import pytest

from service.players.callers import Caller
from tests.support.client import ok, refusal
from tests.support.roles import ADMIN_TOKEN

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
