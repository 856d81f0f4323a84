"""Nobody can bury a player under tables that it did not ask for."""

import pytest

from service.commands import invitations
from tests.quick.database.club import hosted
from tests.support.client import ok, refusal
from tests.support.roles import ADMIN_TOKEN

TOO_MANY = (429, "too_many_invitations")


def invite(club, player, token=None, key=None):
    club.wait(1)
    body = {"game": "truco", "seats": 2, "reserved": {"1": player.id}}
    headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key}
    headers = {name: value for name, value in headers.items() if value}
    return club.client.post("/v1/tables", json=body, headers=headers)


def own_ids(player, limit=50):
    page = ok(player.send("GET", "/tables", limit=limit))
    ids = [each["id"] for each in page["tables"]]
    while page["next"]:
        page = ok(player.send("GET", "/tables", limit=limit, cursor=page["next"]))
        ids += [each["id"] for each in page["tables"]]
    return ids


@pytest.fixture
def small_allowances(monkeypatch):
    monkeypatch.setattr(invitations, "MOST_FROM_A_PLAYER", 1)
    monkeypatch.setattr(invitations, "MOST_FROM_A_CLIENT", 2)


def test_games_come_before_invitations_and_those_not_taken_up_leave_no_trace(club):
    ana, ended, game = club.member(), club.hosted(), club.hosted()
    seated, _ = ana.join(ended), ended.join()
    ok(seated.post("/resignation"))
    ana.join(game)
    older, newer = (ok(invite(club, ana))["id"] for _ in "12")
    assert own_ids(ana) == own_ids(ana, limit=1) == [game.id, newer, older, ended.id]
    assert club.service.player_tables.live_ids(ana.id, 1) == [game.id, newer]
    ok(ana.at(club.table(newer)).delete("/seats/1"))
    ok(club.as_operator(club.table(older)).delete())
    assert own_ids(ana) == [game.id, ended.id]
    assert {each["id"] for each in club.client.listing(player_id=ana.id)} == {game.id, ended.id}


def test_each_inviter_has_an_allowance_of_its_own(open_club, small_allowances):
    club = open_club(rate_limit=True)
    ana, pest, friend = (club.member(name) for name in ("Ana", "Pest", "Beto"))
    first, _ = ok(invite(club, ana, key="k" * 16)), ok(invite(club, ana))
    assert refusal(invite(club, ana)) == TOO_MANY
    assert refusal(club.hosted().host.put("/seats/0", {"reserved": ana.id})) == TOO_MANY
    assert ok(invite(club, ana, key="k" * 16)) == first
    ok(invite(club, ana, pest.token))
    assert refusal(invite(club, ana, pest.token)) == TOO_MANY
    for token in (friend.token, ADMIN_TOKEN):
        ok(invite(club, ana, token))
    ok(invite(club, friend))
    ana.join(club.table(first["id"]))
    ok(invite(club, ana))
    assert refusal(invite(club, ana)) == TOO_MANY


def test_a_blocked_player_keeps_you_no_seat_in_any_way(club):
    ana, pest, old = club.member(), club.member("Pest"), club.hosted()
    own, theirs = ana.join(old), pest.join(old)
    ok(own.post("/resignation"))
    earlier = hosted(club.client, ok(invite(club, ana, pest.token)))
    ana.send("PUT", f"/blocks/{pest.id}").raise_for_status()
    assert own_ids(ana) == [old.id]
    keeping = earlier.host.put("/seats/1", {"reserved": ana.id})
    for tried in (invite(club, ana, pest.token), keeping, theirs.post("/rematch")):
        assert refusal(tried) == (403, "blocked")
    ok(own.post("/rematch"))


def test_a_banned_player_opens_no_table_and_any_other_token_is_ignored(club):
    ana, banned, erased = (club.member(name) for name in ("Ana", "Beto", "Cata"))
    club.operator.put(f"/v1/admin/players/{banned.id}/ban").raise_for_status()
    erased.send("DELETE").raise_for_status()
    assert refusal(invite(club, ana, banned.token)) == (403, "banned")
    for token in (erased.token, "stray"):
        ok(invite(club, ana, token))
