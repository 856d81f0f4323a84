import pytest
from nacl.signing import SigningKey

from domain.games import GAMES
from domain.table import seating
from service.store.entries import EVENTS
from tests.quick.api.test_signs import names_the_sign
from tests.quick.service.audit.forging import SIGNER
from tests.support.client import ENDED, ok, refusal
from tests.support.parties import (
    Signing,
    audit,
    checks_of,
    dispute,
    failing,
    finding,
    join_with_key,
    public,
)


def two_who_sign(club, game="brisca", **terms):
    """The table, whoever is to act, and the other."""
    table = club.client.open(game, **terms)
    seats = [Signing(table, name) for name in ("Ana", "Beto")]
    first = table.view()["to_act"][0]
    return table, seats[first], seats[1 - first]


@pytest.mark.parametrize("game", GAMES)
def test_a_signed_game_passes_from_its_case_file_also_once_it_is_archived(club, game):
    table = club.client.open(
        game, bots=[1], rules="traditional" if game == "dedo_cagado" else "house"
    )
    ana, sent = Signing(table), 0
    while ana.player.view()["status"] not in ENDED:
        ok(ana.act())
        sent += 1
    club.later()
    assert not club.service.streams.exists(EVENTS, table.id)
    case = ok(table.get("/case"))
    assert len(case["signatures"]) == sent > 0
    checks = audit(club, case)
    assert {name for name, check in checks.items() if not check["ok"]} == {"receipts"}
    assert checks_of(ok(table.get("/audit")))["signatures"]["ok"]
    assert audit(club, {"record": case["record"]})["signatures"]["code"] == "no_signatures"


def test_a_sign_is_signed_and_a_dispute_shows_it_to_no_rival_while_the_game_is_on(club):
    table = club.client.open("truco", 4, rules="traditional", options={"signals": True})
    ana, *others = (Signing(table, name) for name in ("Ana", "Beto", "Caro", "Dani"))
    sign = {"type": "signal", "sign": "false_ace"}
    assert refusal(ana.player.act(sign)) == (401, "signature_required")
    receipt = ok(ana.act(sign))["receipt"]
    by_seat = {each.seat: each for each in (ana, *others)}
    ok(by_seat[table.view()["to_act"][0]].act({"type": "call", "call": "truco"}))
    ok(by_seat[table.view()["to_act"][0]].act({"type": "decline"}))
    ok(dispute(ana.player, receipts=[receipt]))
    club.work()

    rival = by_seat[(ana.seat + 1) % 4].player
    assert finding(rival)["moves"][0]["action"] == sign | {"sign": None}
    assert not names_the_sign(rival.get("/disputes").text)
    ok(ana.resign())
    assert finding(rival)["moves"][0]["action"] == sign
    assert audit(club, ok(table.get("/case")))["signatures"]["ok"]


def test_the_key_is_in_the_receipt_the_chain_the_view_and_the_report(strict_club):
    table, ana, beto = two_who_sign(strict_club)
    keys = [public(each.key) for each in sorted((ana, beto), key=lambda each: each.seat)]
    assert ana.player.receipts[0]["sent"]["key"] == public(ana.key)
    assert table.view()["keys"] == keys
    ok(ana.resign())
    case = ok(table.get("/case"))
    assert [event["data"]["key"] for event in case["record"]["events"][1:3]] == keys
    report = ok(
        strict_club.client.post("/v1/audits", json=case | {"receipts": ana.player.receipts})
    )
    assert (report["valid"], [each["key"] for each in report["seat_keys"]]) == (True, keys)


def test_every_command_needs_the_signature(club):
    table, ana, _ = two_who_sign(club)
    before, player = table.view(), ana.player
    for answer in (
        player.act(player.view()["legal"][0]),
        player.post("/resignation"),
        player.leave(),
    ):
        assert refusal(answer) == (401, "signature_required")
    assert refusal(ana.send("/resignation", None, "signed, Ana")) == (401, "signature_required")
    assert table.view() == before
    ok(ana.send(f"/seats/{ana.seat}", None, ana.signature({"type": "leave"}), method="DELETE"))


def test_a_signature_holds_for_one_table_seat_command_place_and_key(club):
    table, ana, beto = two_who_sign(club)
    card, other, _ = ana.player.view()["legal"]
    for signature in (
        ana.signature(card, table="0" * 24),
        ana.signature(card, seat=beto.seat),
        ana.signature(other),
        ana.signature(card, hash="0" * 64),
        beto.signature(card, seat=ana.seat),
    ):
        assert refusal(ana.send("/actions", card, signature)) == (401, "bad_signature")
    assert table.moves() == []


def test_a_signed_move_cannot_be_played_again_or_later_but_can_be_retried(club):
    table, ana, beto = two_who_sign(club, "dedo_cagado")
    shuffle = {"type": "shuffle"}
    signature = ana.signature(shuffle)
    first = ok(ana.send("/actions", shuffle, signature, key="k"))
    assert refusal(ana.send("/actions", shuffle, signature)) == (409, "table_moved")
    held_back = beto.signature(shuffle)
    ok(ana.act({"type": "draw", "position": 0}))
    late = beto.send("/actions", shuffle, held_back)
    assert refusal(late) == (409, "table_moved")
    assert ok(ana.send("/actions", shuffle, signature, key="k")) == first
    ok(ana.resign())
    assert audit(club, ok(table.get("/case")), notices=[late.json()])["notices"]["ok"]


def test_a_rival_cannot_void_a_signed_move_by_signs_or_new_keys(club):
    table = club.client.open("truco", 4, rules="traditional", options={"signals": True})
    seats = [Signing(table, name) for name in ("Ana", "Beto", "Caro", "Dani")]
    due = seats[table.view()["to_act"][0]]
    rival, card = seats[(due.seat + 1) % 4], due.player.view()["legal"][0]
    signature = due.signature(card)
    ok(rival.act({"type": "signal", "sign": "false_ace"}))
    ok(rival.player.post("/keys", {"key": public(rival.key)}))
    ok(due.send("/actions", card, signature))
    ok(due.resign())
    club.later()
    case = ok(table.get("/case"))
    assert [each["seq"] - each["after"] for each in case["signatures"]] == [1, 3, 1]
    assert audit(club, case)["signatures"]["ok"]


@pytest.mark.parametrize("seq", [0, 1, 10**14])
def test_a_signature_of_no_event_or_of_another_turn_is_refused(club, seq):
    _, ana, _ = two_who_sign(club)
    card = ana.player.view()["legal"][0]
    assert refusal(ana.send("/actions", card, ana.signature(card, seq=seq))) == (409, "table_moved")


def test_a_refusal_that_only_a_rivals_event_caused_is_not_put_down_to_lateness(club):
    table, ana, beto = two_who_sign(club, turn_seconds=10)
    card, signed_seq = ana.player.view()["legal"][0], table.view()["seq"]
    now = ok(beto.player.post("/keys", {"key": public(beto.key)}))
    # A release before 2.0.0 gave this notice, and so could a server in league with the rival.
    voided = ana.send("/actions", card, ana.signature(card, seq=1)).json()["notice"]
    voided = {name: voided[name] for name in voided if name != "signature"}
    voided |= {"signed_seq": signed_seq}
    voided["signature"] = SIGNER.sign("notice", voided)
    club.later(10)
    late = ana.player.act(card, turn=now["turn"]).json()["notice"]
    ok(dispute(ana.player, notices=[voided, late]))
    club.work()
    check = checks_of(finding(table))["notices"]
    assert (check["ok"], check["code"], check["events"]) == (None, "refused_in_time", [])


@pytest.mark.parametrize("key", ["", "zz" * 32, "ab" * 31, "00" * 32, "01" + "00" * 31, 7])
def test_what_is_no_key_takes_no_seat(club, key):
    table = club.client.open()
    assert refusal(table.post("/seats", {"name": "Ana", "key": key})) == (422, "bad_value")
    assert table.view()["seq"] == 1


def test_a_key_may_be_typed_in_capitals_and_goes_with_a_seat_that_is_freed(club):
    table, key = club.hosted(), public(SigningKey.generate())
    join_with_key(table, f" {key.upper()}\n")
    assert table.view()["keys"] == [key, None]
    ok(table.host.delete("/seats/0"))
    table.join("Beto"), table.join("Cata")
    ok(table.players[0].post("/resignation"))
    assert audit(club, ok(table.get("/case")))["signatures"]["ok"]


def test_a_player_on_a_new_device_registers_a_key_on_the_record(strict_club):
    club, ana = strict_club, strict_club.member()
    table = club.client.open(bots=[1])
    phone = Signing(table, None, ana.token)
    ok(phone.act())
    laptop = Signing(table, None, ana.other_device().token)
    (receipt,) = laptop.player.receipts
    assert receipt["sent"] == {"type": "key", "key": public(laptop.key)}
    assert refusal(phone.act()) == (401, "bad_signature")
    ok(laptop.resign())

    case = ok(table.get("/case"))
    unproved = audit(club, case)["signatures"]
    assert (unproved["ok"], unproved["events"]) == (None, [receipt["seq"]])
    assert "signs with a new key" in unproved["detail"]
    assert audit(club, case, receipts=[receipt])["signatures"]["ok"]


def test_a_new_key_that_the_old_one_signs_for_needs_no_receipt(club):
    table, ana, _ = two_who_sign(club)
    new = SigningKey.generate()
    signature = ana.signature({"type": "key", "key": public(new)})
    ok(ana.send("/keys", {"key": public(new)}, signature))
    ana.key = new
    ok(ana.resign())
    assert audit(club, ok(table.get("/case")))["signatures"]["ok"]


def test_new_keys_cannot_run_a_table_to_its_limit_or_win_time(club, monkeypatch):
    monkeypatch.setattr(seating, "MOST_NEW_KEYS", 1)
    table, ana, _ = two_who_sign(club, turn_seconds=30)
    deadline, body = table.view()["deadline"], {"key": public(SigningKey.generate())}
    club.wait(20)
    assert ok(ana.player.post("/keys", body))["deadline"] == deadline
    assert refusal(ana.player.post("/keys", body)) == (409, "too_many_new_keys")


def test_the_clock_needs_no_signature_and_a_finding_checks_the_rest(club):
    table, ana, beto = two_who_sign(club, turn_seconds=10)
    club.later(10)
    ok(beto.act())
    ok(dispute(ana.player))
    checks = checks_of(finding(table))
    assert (failing(checks), checks["signatures"]["ok"]) == ({}, True)
