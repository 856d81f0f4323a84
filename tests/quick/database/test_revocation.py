"""A revoked token and an erased name stay gone, and nobody waits for an erased player."""

from unittest.mock import patch

import pytest

from service.players.callers import Caller
from service.store.redis import keys
from service.transfer.lines import DatabaseLine
from tests.quick.database.club import Member
from tests.support.client import ok, refusal
from tests.support.roles import ADMIN_TOKEN

KEY = {"Idempotency-Key": "k" * 40}


def keyed(club, path, token):
    return club.client.post(path, headers=KEY | {"Authorization": f"Bearer {token}"})


def revoke(member, token):
    return member.send("DELETE", f"/tokens/{token.split('_')[2]}")


def works(member, token):
    return Member(member.client, member.id, member.name, token).send("GET").is_success


def account_of(club, member):
    return club.service.database.required().players.read([member.id])[0]


def import_account(club, account):
    line = DatabaseLine.model_validate_json(DatabaseLine(player=account).model_dump_json())
    club.service.importer.import_database_line(line)


def snapshot_of_copies(club):
    """Return a function that sets Redis's copies back, as a failover to a lagging replica does."""
    copies = club.redis.hgetall(keys.PLAYERS)
    return lambda: (
        club.redis.pipeline().delete(keys.PLAYERS).hset(keys.PLAYERS, mapping=copies).execute()
    )


def test_the_follower_mends_copies_that_have_gone_back(club):
    ana, beto, table = club.member("Ana"), club.member("Beto"), club.client.open()
    lost = (phone := ana.other_device()).join(table)
    beto.join(table)
    set_back = snapshot_of_copies(club)
    assert revoke(ana, phone.token).status_code == beto.send("DELETE").status_code == 204
    set_back()
    assert lost.get().is_success
    club.work()
    assert refusal(lost.get()) == (401, "wrong_token")
    assert [seat["name"] for seat in table.view()["seats"]] == ["Ana", "Player"]


def test_a_player_s_own_routes_do_not_wait_for_the_follower(club):
    ana, table = club.member(), club.client.open()
    lost = (phone := ana.other_device()).join(table)
    set_back = snapshot_of_copies(club)
    revoke(ana, phone.token)
    set_back()
    assert refusal(phone.send("GET")) == (401, "not_a_player")
    set_back()
    assert refusal(revoke(ana, phone.token)) == (404, "no_such_token")
    assert refusal(lost.get()) == (401, "wrong_token")


def test_a_database_that_went_back_revives_no_token_and_can_still_revoke(club):
    ana, table = club.member(), club.client.open()
    old, other = ana.other_device(), ana.other_device()
    seated, backup = other.join(table), account_of(club, ana).model_dump_json()
    revoke(ana, old.token)
    ok(ana.send("PATCH", body={"name": "Anita"}))
    club.sql("UPDATE players SET profile = :backup, change_number = 1", backup=backup)
    assert not works(ana, old.token)
    assert revoke(ana, other.token).status_code == 204
    assert refusal(seated.get()) == (401, "wrong_token")
    assert not works(ana, old.token)


def test_a_rebuild_after_the_database_went_back_keeps_revocations_and_erasures(club):
    ana, beto = club.member("Ana"), club.member("Beto")
    old = ana.other_device()
    backups = {each.id: account_of(club, each).model_dump_json() for each in (ana, beto)}
    assert revoke(ana, old.token).status_code == beto.send("DELETE").status_code == 204
    for id, backup in backups.items():
        club.sql("UPDATE players SET profile = :backup WHERE id = :id", backup=backup, id=id)
    list(club.service.rebuilder.rebuild())
    club.redis.delete(keys.PLAYERS)
    assert [works(ana, ana.token), works(ana, old.token)] == [True, False]
    assert account_of(club, beto).name is None


@pytest.mark.parametrize("by_operator", [False, True])
def test_a_repeat_does_not_revive_a_revoked_token(club, by_operator):
    ana = club.member()
    path = f"/v1/admin/players/{ana.id}/tokens" if by_operator else "/v1/me/tokens"
    request = club, path, ADMIN_TOKEN if by_operator else ana.token
    first = ok(keyed(*request))
    assert ok(keyed(*request)) == first
    revoke(ana, first["token"])
    assert refusal(keyed(*request)) == (409, "token_revoked")
    assert not works(ana, first["token"])
    assert (first["id"].encode() in club.redis.hget(keys.PLAYERS, ana.id)) == by_operator


def test_a_repeat_does_not_revive_an_evicted_token(club, monkeypatch):
    monkeypatch.setattr("service.commands.players.MOST_DEVICES", 1)
    path = f"/v1/admin/players/{club.member().id}/tokens"
    ok(keyed(club, path, ADMIN_TOKEN))
    ok(club.operator.post(path))
    assert refusal(keyed(club, path, ADMIN_TOKEN)) == (409, "token_revoked")


def test_a_repeated_creation_does_not_revive_the_first_token(club):
    def create():
        return club.client.post("/v1/players", json={"name": "Ana"}, headers=KEY)

    first = Member(club.client, **ok(create()))
    revoke(first.other_device(), first.token)
    assert refusal(create()) == (409, "token_revoked")
    assert not works(first, first.token)


def test_a_revocation_that_is_no_longer_remembered_still_holds(club, monkeypatch):
    monkeypatch.setattr("service.players.revocations.MOST_REMEMBERED", 2)
    ana = club.member()
    first = ok(keyed(club, "/v1/me/tokens", ana.token))
    exported = account_of(club, ana)
    revoke(ana, first["token"])
    for _ in range(3):
        revoke(ana, ana.other_device().token)
    assert first["id"] not in account_of(club, ana).revoked
    assert ok(keyed(club, "/v1/me/tokens", ana.token))["id"] != first["id"]
    import_account(club, exported.model_copy(update={"version": 99}))
    assert not works(ana, first["token"])
    assert works(ana, ana.token)


@pytest.mark.parametrize("version", [1, 99])
def test_an_import_keeps_the_revocations_and_the_erasure_of_both_sides(club, version):
    ana = club.member()
    here, there = ana.other_device(), ana.other_device()
    account = account_of(club, ana)
    revoke(ana, here.token)
    fields = {"devices": account.devices[:2], "revoked": (account.devices[2].id,)}
    import_account(club, account.model_copy(update=fields | {"version": version}))
    assert [works(ana, each.token) for each in (ana, here, there)] == [True, False, False]
    import_account(club, account.model_copy(update={"name": None, "devices": (), "version": 2}))
    import_account(club, account.model_copy(update={"version": 999}))
    assert refusal(club.client.get(f"/v1/players/{ana.id}")) == (404, "no_such_player")


@pytest.mark.parametrize("dies_half_way", [False, True])
def test_an_erased_player_leaves_every_live_seat(club, dies_half_way):
    ana = club.member()
    playing, waiting = club.hosted(private=True), club.hosted(reserved={"0": ana.id})
    kept = club.hosted(reserved={"1": ana.id})
    ana.join(playing, key="5e" * 32, invitation=playing.invited.token)
    beto = playing.join("Beto", playing.invited.token)
    ana.join(waiting)
    assert refusal(playing.host.delete("/seats/0")) == (409, "already_started")
    if dies_half_way:
        with patch.object(club.service.profiles, "publish"):
            club.service.accounts.erase(Caller(ana.token))
        club.work()
    else:
        assert ana.send("DELETE").status_code == 204
    club.work()
    assert ("table", "seat_left") in club.events(playing.id)
    for table in (waiting, kept):
        assert [(s["name"], s["kept"]) for s in table.view()["seats"]] == [(None, False)] * 2
    assert beto.view()["to_act"] == [beto.seat]
    ok(beto.post("/resignation"))
    report = ok(beto.get("/audit"))
    assert report["valid"]
    assert {each["name"]: each["ok"] for each in report["checks"]}["rules"]


def test_a_table_that_is_listed_after_the_erasure_does_not_wait_either(club):
    ana, table = club.member(), club.client.open()
    ana.join(table)
    beto = table.join("Beto")
    ok(beto.post("/resignation"))
    ana.send("DELETE")
    rematch = club.table(ok(beto.post("/rematch"))["id"])
    assert rematch.view()["kept"] == [beto.seat]
