"""Before the start: a host's powers, changing seats, removals, and a way on from each."""

import pytest

from service.commands.requests import NewTable
from service.signing import Signer, command_fields
from service.store.folding import restore, snapshot
from tests.quick.database.club import hosted
from tests.support.client import SHORT_GAMES, Player, Viewer, ok, refusal

ALL_POWERS = ["seat_bot", "cancel", "reserve", "remove"]


def lobby(viewer):
    return ok(viewer.get("/lobby"))


def opened_by(member, **terms):
    body = {"game": "truco", "seats": 4, "options": SHORT_GAMES["truco"]} | terms
    headers = {"Authorization": f"Bearer {member.token}"}
    return hosted(member.client, ok(member.client.post("/v1/tables", json=body, headers=headers)))


def ended_in_private(club):
    """A player and a guest have finished a game."""
    ana, old = club.member(), club.hosted(private=True)
    first = ana.join(old, invitation=old.invited.token)
    second = old.join("Beto", old.invited.token)
    ok(first.post("/resignation"))
    return old, first, second


def test_a_player_hosts_and_invites_from_any_device(club):
    ana, beto, cata = (club.member(name) for name in ("Ana", "Beto", "Cata"))
    table = opened_by(ana, private=True, reserved={"2": cata.id})
    phone = ana.other_device().at(table)
    assert (lobby(phone)["invitation"], lobby(phone)["may"]) == (table.invited.token, ALL_POWERS)
    invited, reserved = beto.join(table, invitation=table.invited.token), cata.join(table)
    assert (lobby(invited)["invitation"], lobby(invited)["may"]) == (table.invited.token, [])
    assert lobby(reserved)["invitation"] is None
    ok(phone.put("/seats/3", {"bot": "basic"}))
    ok(phone.delete())
    assert lobby(phone)["may"] == []


def test_a_host_s_seat_has_its_powers_and_still_leaves_with_a_receipt(club):
    table = club.hosted("truco", 4)
    host = table.join("Ana", host_token=table.host.token)
    assert lobby(table.join("Beto", host_token=table.invited.token))["may"] == []
    assert ok(host.put("/seats/3", {"bot": "basic"}))["seat"] == 0
    assert ok(host.leave())["receipt"]["sent"] == {"type": "leave"}


@pytest.mark.parametrize("how", ["leaves", "falls silent"])
def test_when_the_host_has_gone_whoever_sits_may_seat_a_bot_or_cancel(club, how):
    table = club.hosted("truco", 4)
    host, beto = table.join("Ana", host_token=table.host.token), table.join("Beto")
    table.join("Cata")
    assert refusal(beto.delete()) == (403, "not_the_host")
    if how == "leaves":
        ok(host.leave())
    else:
        club.wait(61)
    assert (lobby(beto)["may"], lobby(table.invited)["may"]) == (["seat_bot", "cancel"], [])
    assert refusal(beto.delete("/seats/2"))[0] == 403
    assert refusal(beto.put("/seats/3", {"reserved": None}))[0] == 403
    ok(beto.put("/seats/3", {"bot": "basic"}) if how == "leaves" else beto.delete())


def test_a_table_whose_host_never_sat_stays_the_host_s(club):
    seated = club.hosted().join()
    club.wait(61)
    assert refusal(seated.delete()) == (403, "not_the_host")


def test_a_move_keeps_the_token_the_ticket_the_key_and_the_host_s_powers(club):
    ana, table, key = club.member(), club.hosted("truco", 4, private=True), Signer("a1" * 32)
    joining = {"host_token": table.host.token, "entropy": "mine", "key": key.public.public_key}
    player = Player(club.client, table.id, ok(ana.at(table).post("/seats", joining)))
    guest = table.join("Beto", table.invited.token)
    ticket = ok(player.post("/tickets"))["ticket"]
    assert refusal(player.post("/seats/2/move")) == (401, "signature_required")
    seen = player.view()
    fields = command_fields(table.id, 0, {"type": "leave"}, seen["seq"], seen["hash"])
    signed = player.headers("once") | {"Tapete-Signature": f"3:{key.sign('command', fields)}"}
    moved, again = (
        ok(club.client.post(f"{table.path}/seats/2/move", headers=signed)) for _ in "12"
    )
    assert again == moved
    assert [each["sent"].get("entropy") for each in moved["receipts"]] == [None, "mine"]
    receipts = [*player.receipts, *moved["receipts"], *ok(guest.post("/seats/0/move"))["receipts"]]
    club.service.tables.forget(table.id)
    assert restore(snapshot(stored := club.service.tables.load(table.id))) == stored
    assert (player.view()["seat"], guest.view()["seat"]) == (2, 0)
    assert (player.view()["keys"][2], lobby(player)["may"]) == (joining["key"], ALL_POWERS)
    with table.stream(ticket=ticket) as messages:
        assert next(each for each in messages if each.event == "view").data["seat"] == 2
    for seat in (1, 3):
        ok(player.put(f"/seats/{seat}", {"bot": "basic"}))
    ok(guest.post("/resignation"))
    for own in ([], receipts):
        report = ok(club.client.post("/v1/audits", json=ok(guest.get("/case")) | {"receipts": own}))
        checks = {each["name"]: each["ok"] for each in report["checks"]}
        assert (report["valid"], report["unproved"], checks["signatures"]) == (True, [], True)
    assert checks["receipts"]


def test_a_move_that_is_refused_leaves_the_seat_as_it_was(club):
    ana = club.member()
    table = club.hosted("truco", 6, private=True, reserved={"2": club.member().id, "3": ana.id})
    mover, _ = (table.join(name, table.invited.token) for name in "AB")
    reserved, before = ana.join(table), mover.view()
    for seat, code in {0: "seat_taken", 1: "seat_taken", 2: "seat_kept", 6: "no_such_seat"}.items():
        assert refusal(mover.post(f"/seats/{seat}/move")) == (409, code)
    assert refusal(reserved.post("/seats/4/move")) == (409, "has_a_seat")
    assert mover.view() == before
    playing = club.client.start().players[0]
    assert refusal(playing.post("/seats/1/move")) == (409, "seat_taken")
    assert not playing.view()["seats"][0]["left"]


def test_a_removed_player_sits_again_only_if_the_host_keeps_it_a_seat(club):
    pest, table = club.member(), club.hosted()
    for remover in (club.as_operator(table), table.host):
        pest.join(table)
        ok(remover.delete("/seats/0"))
    phone = pest.other_device().at(table)
    assert lobby(phone)["removed"]
    assert refusal(phone.post("/seats", {})) == (403, "removed")
    ok(table.host.put("/seats/1", {"reserved": pest.id}))
    assert pest.join(table).seat == 1


def test_a_removed_guest_s_token_is_refused_and_the_host_can_end_its_invitation(club):
    table = club.hosted("truco", 4, private=True)
    friend, pest, other = (table.join(name, table.invited.token) for name in "ABC")
    ticket = ok(table.invited.post("/tickets"))["ticket"]
    ok(table.host.delete("/seats/1"))
    again = {"name": "B", "invitation": table.invited.token}
    assert refusal(pest.post("/seats", again)) == (403, "removed")
    ok(table.host.delete("/seats/2?new_invitation=true"))
    for tried in (table.post("/seats", again), table.invited.get(), other.get()):
        assert refusal(tried) == (404, "no_such_table")
    assert refusal(table.get("/stream", ticket=ticket)) == (404, "no_such_table")
    assert table.join("D", lobby(friend)["invitation"]).seat == 1


def test_everybody_at_a_private_rematch_hosts_and_knows_whom_it_waits_for(club):
    _, ana, beto = ended_in_private(club)
    new = hosted(club.client, ok(ana.post("/rematch")))
    kept = lobby(Viewer(club.client, new.id, beto.token))
    assert (kept["kept_seat"], kept["kept_for"], kept["may"]) == (1, ["Ana", "Beto"], [])
    seated = lobby(new.join("Beto", beto.token))
    assert (seated["invitation"], seated["may"]) == (new.invited.token, ALL_POWERS)
    assert beto.view()["rematch"] == new.id
    ok(new.host.delete("/seats/1"))
    removed = Viewer(club.client, new.id, beto.token)
    assert refusal(removed.post("/seats", {"name": "B"})) == (403, "removed")
    assert refusal(beto.post("/rematch")) == (403, "removed")


def test_a_rematch_keeps_no_seat_for_a_player_who_is_removed(club):
    _, ana, beto = ended_in_private(club)
    new = hosted(club.client, ok(beto.post("/rematch")))
    new.join(None, ana.token)
    assert ok(new.host.delete("/seats/0"))["kept"] == [1]
    assert refusal(ana.post("/rematch")) == (403, "removed")
    ok(new.host.delete())
    assert ok(new.host.get("/audit"))["valid"]


def test_a_private_rematch_is_named_only_to_those_who_can_open_it(club):
    old, ana, beto = ended_in_private(club)
    new = ok(beto.post("/rematch"))["id"]
    assert {each.view()["rematch"] for each in (ana, beto, club.as_operator(old))} == {new}
    assert [each.view()["rematch"] for each in (old.host, old.invited)] == [None, None]
    ok(Viewer(club.client, new, ana.token).delete("/seats/0"))
    assert ana.view()["rematch"] is None
    # One who declined may think again.
    assert club.table(new).join("Ana", ok(ana.post("/rematch"))["invitation"]).seat == 0


@pytest.mark.parametrize("how", ["cancelled", "never started"])
def test_an_abandoned_rematch_is_no_longer_offered_and_another_can_be_had(club, how):
    _, ana, beto = ended_in_private(club)
    first = hosted(club.client, ok(ana.post("/rematch")))
    with beto.stream(stay="true") as messages:
        offers = (each.data["rematch"] for each in messages if each.event == "view")
        assert next(offers) == first.id
        if how == "cancelled":
            ok(first.host.delete())
        else:
            club.later(24 * 3600 + 1)
        assert next(offers) is None
        second = ok(beto.post("/rematch"))
        assert next(offers) == second["id"] == ok(ana.post("/rematch"))["id"] != first.id
    assert "host_token" in second


def test_fixed_seats_have_no_host_and_never_open_to_another(club):
    request = NewTable(game="truco", seats=4, private=True)
    own = [f"invitation-{seat}" for seat in range(4)]
    table = club.table(club.service.new_tables.open_matched("match", request, own))
    ana, leaver = club.member().join(table, invitation=own[0]), table.join("B", invitation=own[1])
    club.wait(61)
    seen = lobby(ana)
    assert (seen["fixed_seats"], seen["may"], seen["invitation"]) == (True, [], None)
    assert refusal(ana.delete()) == (403, "not_the_host")
    ok(leaver.leave())
    ok(Viewer(club.client, table.id, own[2]).delete("/seats/2"))
    for seat in (1, 2):
        assert refusal(ana.post(f"/seats/{seat}/move")) == (409, "seat_kept")
        for tried in (own[0], own[3]):
            joining = {"name": "X", "seat": seat, "invitation": tried}
            assert refusal(table.post("/seats", joining)) == (409, "seat_kept")
    assert table.join("B", own[1]).seat == 1
