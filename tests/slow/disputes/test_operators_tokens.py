"""An operator with the admin token alone, against a seat that signs."""

import pytest
from nacl.signing import SigningKey
from redis.exceptions import OutOfMemoryError

from service.players.revocations import merged
from tests.quick.database.club import Member
from tests.support.client import Viewer, ok, refusal
from tests.support.grids import grid
from tests.support.parties import Signing, dispute, join_with_key, public


def issued_for(club, member):
    token = ok(club.operator.post(f"/v1/admin/players/{member.id}/tokens"))["token"]
    return Member(club.client, member.id, member.name, token)


def looks(table):
    return [(each["seat"], each["seq"]) for each in ok(table.get("/disputes"))["looks"]]


def report_on(club, table, **more):
    return ok(club.client.post("/v1/audits", json=ok(table.get("/case")) | more))


def codes(claims):
    return [each["code"] for each in claims]


@pytest.fixture
def ana(club):
    return club.member()


@pytest.fixture
def signing(club, ana):
    table = club.client.open()
    table.ana, table.beto = Signing(table, None, ana.token), Signing(table, "Beto")
    return table


def by_ticket(seat):
    with Viewer(seat.client, seat.id).stream(ticket=ok(seat.post("/tickets"))["ticket"]) as stream:
        return next(stream)


READS = {
    "view": lambda seat: seat.view(),
    "events": lambda seat: seat.events(),
    "replay": lambda seat: seat.replay(5),
    "hint": lambda seat: seat.get("/hint"),
    "ticket": by_ticket,
    "command": lambda seat: ok(seat.post("/keys", {"key": public(SigningKey.generate())})),
}


@pytest.mark.parametrize("read", READS)
@grid("made", ["issued", "made from it", "a seat's token"], lambda made: made == "made from it")
def test_a_token_from_the_operator_writes_one_look_however_it_reads(club, ana, signing, read, made):
    device, seq = issued_for(club, ana), signing.view()["seq"]
    if made == "made from it":
        device = device.other_device().other_device()
    seat = device.join(signing) if made == "a seat's token" else device.at(signing)
    READS[read](seat), READS[read](seat)
    assert looks(signing) == [(0, seq)]


def test_a_ticket_alone_writes_the_look_if_that_was_lost(club, ana, signing):
    ticket = ok(issued_for(club, ana).at(signing).post("/tickets"))["ticket"]
    club.redis.delete(*club.redis.keys("*notes*"))
    assert looks(signing) == []
    with signing.stream(ticket=ticket) as stream:
        next(stream)
    assert len(looks(signing)) == 1


def test_no_card_is_shown_unless_the_look_is_stored(club, ana, signing, monkeypatch):
    def full(*_):
        raise OutOfMemoryError

    device = issued_for(club, ana)
    monkeypatch.setattr(club.service.notes, "add", full)
    assert refusal(device.at(signing).get()) == (503, "store_unavailable")


def test_her_own_devices_and_an_ended_table_write_no_look(club, ana, signing):
    device = issued_for(club, ana)
    ana.other_device().at(signing).view()
    ok(signing.ana.resign())
    device.at(signing).view()
    assert looks(signing) == []


def test_such_a_token_stays_in_her_list_of_devices_for_good(club, ana):
    sql = club.service.database.required()
    (exported,) = sql.players.read([ana.id])
    first = issued_for(club, ana)
    second = first.other_device()
    for each in ok(second.send("GET", "/tokens"))["tokens"][1:] * 2:
        assert ana.send("DELETE", f"/tokens/{each['id']}").status_code == 204
    listed = ok(ana.send("GET", "/tokens"))["tokens"]
    flags = [(each["by_operator"], each["revoked"]) for each in listed]
    assert flags == [(False, False), (True, True), (True, True)]
    assert refusal(second.send("GET")) == (401, "not_a_player")
    (now,) = sql.players.read([ana.id])
    assert merged(exported.model_copy(update={"version": 99}), now).by_operator == now.by_operator


def test_they_cannot_be_pushed_out_of_the_list(club, ana, monkeypatch):
    monkeypatch.setattr("service.commands.players.MOST_BY_OPERATOR", 1)
    assert refusal(issued_for(club, ana).send("POST", "/tokens")) == (409, "too_many_issued")
    ok(ana.send("POST", "/tokens"))


def test_a_resignation_under_the_operators_key_is_unproved_whatever_is_filed(
    strict_club, ana, signing
):
    club, own = strict_club, signing.ana.player.receipts
    forger = Signing(signing, None, issued_for(club, ana).token)
    filed = [*forger.player.receipts, ok(forger.resign())["receipt"]]
    ok(dispute(forger.player, receipts=filed))
    club.work()
    forged = [filed[0]["seq"], filed[0]["seq"] + 1]
    for report in (report_on(club, signing), report_on(club, signing, receipts=own)):
        assert report["unproved"] == [{"seat": 0, "events": forged, "code": "key_not_vouched_for"}]
        assert "signed" not in codes(report["proved"])
        assert "Ana resigns" in report["servers_word"][0]["detail"]
        assert [each["seat"] for each in report["looks"]] == [0]
    assert report["checks"][5]["events"] == forged
    assert ok(signing.get("/audit"))["unproved"] == report["unproved"]
    bare = ok(club.client.post("/v1/audits", json=ok(signing.get("/record"))))
    assert bare["unproved"] == report["unproved"]


def test_a_key_that_the_operators_key_signs_for_is_no_better_but_her_own_is(club, ana, signing):
    forger, next_key = Signing(signing, None, issued_for(club, ana).token), SigningKey.generate()
    sent = {"type": "key", "key": public(next_key)}
    ok(forger.send("/keys", {"key": sent["key"]}, forger.signature(sent)))
    ok(signing.ana.player.post("/keys", {"key": public(signing.ana.key)}))
    ok(signing.ana.resign())
    first = forger.player.receipts[0]["seq"]
    assert [each["events"] for each in report_on(club, signing)["unproved"]] == [[first, first + 1]]


@pytest.mark.parametrize(
    ("name", "seat", "signs"), [("Ana", 0, True), ("Ana", 0, False), ("\uff21N\u200bA.", 1, True)]
)
def test_a_seat_that_is_freed_and_retaken_under_its_name_is_unproved(club, name, seat, signs):
    table = club.client.open()
    own = Signing(table).player.receipts
    ok(club.as_operator(table).delete("/seats/0"))
    forger = Signing(table, name, seat=seat) if signs else table.join(name, seat=seat)
    table.join("Beto")
    last = ok(forger.resign() if signs else forger.post("/resignation"))["receipt"]
    (unproved,) = report_on(club, table, receipts=own)["unproved"]
    assert unproved == {"seat": seat, "events": [4, last["seq"] - 2], "code": "seat_retaken"}


@pytest.mark.parametrize("as_guest", [False, True])
def test_so_is_a_players_seat(club, ana, as_guest):
    table = club.client.open()
    Signing(table, None, ana.token)
    ok(club.as_operator(table).delete("/seats/0"))
    forger = Signing(table) if as_guest else Signing(table, None, issued_for(club, ana).token)
    table.join("Beto")
    ok(forger.resign())
    assert codes(report_on(club, table)["unproved"]) == ["seat_retaken"]


@pytest.mark.parametrize("freed", [(0, 1), (1, 0)])
def test_a_namesake_that_is_freed_with_her_does_not_vouch_for_her_seat(club, freed):
    table = club.client.open("truco", 4)
    own, forger = Signing(table).player.receipts, Signing(table)
    for seat in freed:
        ok(club.as_operator(table).delete(f"/seats/{seat}"))
    forger.player, forger.seat = join_with_key(table, public(forger.key)), 0
    for name in ("Beto", "Caro", "Dani"):
        table.join(name)
    ok(forger.resign())
    (unproved,) = report_on(club, table, receipts=own)["unproved"]
    assert (unproved["seat"], unproved["code"], len(unproved["events"])) == (0, "seat_retaken", 2)


def test_she_may_change_her_key_between_two_returns(club):
    table = club.client.open()
    ana = Signing(table)
    for _ in range(2):
        new = SigningKey.generate()
        signature = ana.signature({"type": "key", "key": public(new)})
        ok(ana.send("/keys", {"key": public(new)}, signature))
        ok(club.as_operator(table).delete("/seats/0"))
        ana.key, ana.player = new, join_with_key(table, public(new))
    table.join("Beto")
    ok(ana.resign())
    assert report_on(club, table)["unproved"] == []


def test_her_own_return_a_namesake_and_a_newcomer_are_not(club):
    table = club.client.open("truco", 4)
    ana, _, _ = Signing(table), Signing(table), Signing(table, "Beto")
    for seat in (0, 2):
        ok(club.as_operator(table).delete(f"/seats/{seat}"))
    ana.player = join_with_key(table, public(ana.key))
    Signing(table, "Caro")
    returned = Signing(table, "Beto").player.receipts
    ok(ana.resign())
    assert [each["seat"] for each in report_on(club, table)["unproved"]] == [3]
    assert report_on(club, table, receipts=returned)["unproved"] == []
