"""Recovery codes, and what keeps them, blocks and bans through a restore or an import."""

import pytest

from service.players.recovery_codes import Code, read_code
from service.store.redis import keys
from tests.quick.database.club import Member
from tests.quick.database.test_moderation import BANNED, ban, blocked_by
from tests.quick.database.test_revocation import (
    KEY,
    account_of,
    import_account,
    keyed,
    revoke,
    snapshot_of_copies,
    works,
)
from tests.support.client import ok, refusal

WRONG = 401, "wrong_recovery_code"


def recover(club, code, headers=None):
    return club.client.post("/v1/recoveries", json={"code": code}, headers=headers)


def recovered(club, code, headers=None):
    return Member(club.client, **ok(recover(club, code, headers)))


def end_code(club, member):
    assert club.operator.delete(f"/v1/admin/players/{member.id}/recovery-code").status_code == 204


def issued(club, member):
    token = ok(club.operator.post(f"/v1/admin/players/{member.id}/tokens"))["token"]
    return Member(club.client, member.id, member.name, token)


def is_operators(member):
    tokens = ok(member.send("GET", "/tokens"))["tokens"]
    return next(each["by_operator"] for each in tokens if each["current"])


def test_a_code_is_read_however_it_was_copied():
    code = Code("08421" * 3 + "00fff", "0123456789abcdef012345678")
    text = code.written()
    assert {"0", "1"} <= set(text)
    for typed in (
        f" {text.lower()}\n",
        text.replace("-", ""),
        text.replace("-", " \u2013\u200b\u00a0"),
        text.replace("0", "O").replace("1", "l"),
    ):
        assert read_code(typed) == code
    assert [read_code(each) for each in ("", text[:-1], f"{text}0", f"{text[:-1]}ñ")] == [None] * 4


def test_a_recovery_ends_the_code_and_every_other_token_and_keeps_the_seats(club):
    ana, table = club.member(), club.client.open()
    seat, _ = ana.join(table, key="5e" * 32), table.join("Beto")
    assert read_code(ana.recovery_code).secret not in club.all_that_is_stored()
    guess = read_code(ana.recovery_code)._replace(secret="0" * 25)
    for wrong in ("?", guess.written(), guess._replace(player="0" * 20).written()):
        assert refusal(recover(club, wrong)) == WRONG
    back = recovered(club, ana.recovery_code)
    assert (back.id, back.name, works(ana, ana.token)) == (ana.id, "Ana", False)
    assert refusal(seat.get()) == (401, "wrong_token")
    assert refusal(recover(club, ana.recovery_code)) == WRONG
    key = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
    assert ok(back.at(table).post("/keys", {"key": key}))["keys"][seat.seat] == key
    back.send("DELETE")
    assert refusal(recover(club, back.recovery_code)) == WRONG


def test_a_lost_answer_is_given_again_until_it_is_out_of_date(club):
    ana = club.member()
    first = ok(recover(club, ana.recovery_code, KEY))
    assert ok(recover(club, ana.recovery_code.lower(), KEY)) == first
    assert refusal(recover(club, ana.recovery_code, {"Idempotency-Key": "j" * 40})) == WRONG
    assert refusal(recover(club, "", {"Idempotency-Key": "j"})) == (422, "key_too_short")
    revoke(Member(club.client, **first).other_device(), first["token"])
    assert refusal(recover(club, ana.recovery_code, KEY)) == (409, "token_revoked")
    assert recovered(club, first["recovery_code"], KEY).token != first["token"]
    assert refusal(recover(club, ana.recovery_code, KEY)) == WRONG


def test_no_token_replaces_the_player_s_own_code(club):
    ana = club.member()
    for holder in (ana, issued(club, ana)):
        assert refusal(holder.send("POST", "/recovery-code")) == (409, "has_recovery_code")
    end_code(club, ana)
    assert refusal(recover(club, ana.recovery_code)) == WRONG
    assert ok(ana.send("GET", "/recovery-code"))["created_at"] is None
    new = ok(keyed(club, "/v1/me/recovery-code", ana.token))
    assert ok(keyed(club, "/v1/me/recovery-code", ana.token)) == new
    assert not is_operators(recovered(club, new["recovery_code"]))


def test_recovery_does_not_launder_the_operator_s_token(club):
    ana, beto = club.member("Ana"), club.member("Beto")
    codes = []
    for member in (ana, beto):
        end_code(club, member)
        codes.append(ok(issued(club, member).send("POST", "/recovery-code"))["recovery_code"])
    assert is_operators(recovered(club, recovered(club, codes[0]).recovery_code))
    assert ok(beto.send("GET", "/recovery-code"))["by_operator"]
    ok(beto.send("POST", "/recovery-code"))
    assert refusal(recover(club, codes[1])) == WRONG


def test_a_banned_player_s_code_waits_for_the_ban_to_end(club):
    ana = club.member()
    ban(club, ana)
    assert refusal(recover(club, ana.recovery_code)) == BANNED
    ban(club, ana, "DELETE")
    assert recovered(club, ana.recovery_code).id == ana.id


@pytest.mark.parametrize("setback", ["failover", "restore", "import"])
def test_no_setback_undoes_a_block_a_ban_or_a_recovery(club, setback):
    old, beto = club.member("Ana"), club.member("Beto")
    backups, fail_over = [account_of(club, each) for each in (old, beto)], snapshot_of_copies(club)
    ana = recovered(club, old.recovery_code)
    ana.send("PUT", f"/blocks/{beto.id}")
    ban(club, beto)
    for each in backups:
        if setback == "restore":
            stored = each.model_dump_json()
            club.sql("UPDATE players SET profile = :p WHERE id = :id", p=stored, id=each.id)
        elif setback == "import":
            import_account(club, each.model_copy(update={"version": 99}))
        else:
            fail_over()
    club.service.accounts.recover_from_copies()
    club.redis.delete(keys.PLAYERS)
    assert refusal(beto.send("GET")) == BANNED
    assert refusal(recover(club, old.recovery_code)) == WRONG
    assert blocked_by(recovered(club, ana.recovery_code)) == ["Beto"]
