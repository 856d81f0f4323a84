import logging

import pytest
import rfc8785
from nacl.signing import VerifyKey

from domain.game import Illegal
from service.commands import write
from tests.support.client import ok, refusal
from tests.support.parties import audit, checks_of, dispute, failing, finding


def late_move(club):
    """A table, a player whose turn the clock has played, and the answer to their own move."""
    table = club.client.start(turn_seconds=10)
    late = table.on_turn()
    view = late.view()
    club.later(10)
    club.wait(0.4)
    return table, late, late.act(view["legal"][-1], turn=view["turn"])


def ended(table):
    ok(table.players[0].post("/resignation"))
    return ok(table.get("/case"))


def test_a_late_move_gets_a_signed_notice_and_a_line_in_the_log(strict_club, caplog):
    with caplog.at_level(logging.INFO, "tapete"):
        table, late, answer = late_move(strict_club)
    assert refusal(answer) == (409, "turn_passed")
    notice, view = answer.json()["notice"], table.view()
    signature = bytes.fromhex(notice.pop("signature"))
    (key,) = ok(strict_club.client.get("/v1/keys"))["keys"]
    VerifyKey(bytes.fromhex(key["public_key"])).verify(
        rfc8785.dumps(["tapete/notice/1", notice]), signature
    )
    assert notice == {
        **{name: view[name] for name in ("commitment", "seq", "hash")},
        "table": table.id,
        "seat": late.seat,
        "key_id": key["id"],
        "code": "turn_passed",
        "sent": {"type": "play", "card": late.replay(view["seq"] - 1)["legal"][-1]["card"]},
        "at": "2027-01-15T08:00:10.400Z",
        "turn": view["turn"] - 1,
        "signed_seq": None,
    }
    (line,) = (each.fields for each in caplog.records if each.message == "A command was refused")
    assert line == {"table": table.id, "seat": late.seat, "seq": view["seq"], "code": "turn_passed"}


def test_the_audit_says_that_the_clock_had_moved(club):
    table, late, answer = late_move(club)
    check = audit(club, ended(table), notices=[answer.json()])["notices"]
    (move,) = table.moves()
    assert (check["ok"], check["events"]) == (True, [move["first_seq"]])
    assert f"“guest {late.seat} plays the" in check["detail"]
    assert "(played by the clock)” (round 1, event" in check["detail"]


def test_every_409_to_a_seat_has_a_notice_that_the_rules_bear_out(club):
    table = club.client.open(seats=3)
    first, card = table.join("Ana"), {"type": "play", "card": "1o"}
    answers = [first.act(card)]
    table.join("Beto"), table.join("Cata")
    due = table.on_turn()
    idle = table.players[(due.seat + 1) % 3]
    answers += [
        idle.act(card),
        due.act({"type": "play", "card": idle.view()["state"]["hand"][0]}),
        due.post("/resignation"),
        due.post(f"/seats/{due.seat}/return"),
    ]
    ok(club.operator.post(f"/v1/admin/tables/{table.id}/closing"))
    answers.append(due.act(card))
    assert [each.json()["notice"]["code"] for each in answers] == [
        *("not_started", "not_your_turn", "card_not_held", "resignation_needs_two_sides"),
        *("not_away", "table_abandoned"),
    ]
    notices = [each.json()["notice"] for each in answers]
    check = audit(club, {"record": ok(table.get("/record"))}, notices=notices)["notices"]
    assert (check["code"], "6 in all" in check["detail"]) == ("refusals_founded", True)


def test_what_was_not_understood_or_not_a_seats_has_no_notice(club):
    table = club.client.start()
    for answer in (table.on_turn().act({"type": "dance"}), table.post("/seats", {"name": "Cata"})):
        assert answer.is_error
        assert "notice" not in answer.json()


def test_refusing_a_legal_move_is_caught(club, monkeypatch):
    table = club.client.start()
    due = table.on_turn()
    with monkeypatch.context() as rigged:
        rigged.setattr(write, "decide", lambda *_: Illegal.NOT_YOUR_TURN(seats=()))
        notice = due.act(due.view()["legal"][0]).json()["notice"]
    ok(dispute(due, notices=[notice]))
    assert failing(checks_of(finding(table))) == {"notices": "withheld"}
    case = ended(table)
    checks = audit(club, case)
    assert failing(checks) == {"notices": "notice_unfounded"}
    assert f"from guest {due.seat} as 'not_your_turn'" in checks["notices"]["detail"]


@pytest.mark.parametrize(
    ("change", "signs_again", "code"),
    [
        ({"code": "game_over"}, False, "receipt_not_signed"),
        ({"table": "0" * 24}, True, "receipt_of_another_table"),
        ({"hash": "0" * 64}, True, "notice_of_another_history"),
        ({"seq": 99}, True, "notice_of_another_history"),
        ({"at": "2027-01-15T08:00:09.000Z"}, True, "notice_predates"),
        ({"at": "soon"}, True, "notice_unfounded"),
        ({"seat": 77}, True, "notice_unfounded"),
        ({"sent": {"type": "\x1b[2J"}}, True, "notice_unfounded"),
    ],
)
def test_a_notice_that_the_history_contradicts_fails(club, change, signs_again, code):
    table, _, answer = late_move(club)
    notice = answer.json()["notice"] | change
    if signs_again:
        del notice["signature"]
        notice["signature"] = club.service.keyring.signer.sign("notice", notice)
    checks = audit(club, ended(table), notices=[notice])
    assert failing(checks) == {"notices": code}
    assert checks["notices"]["detail"].isprintable()


def test_evidence_is_checked_in_the_finding_and_shown_only_to_those_it_concerns(strict_club):
    table, late, answer = late_move(strict_club)
    other, notice = table.players[1 - late.seat], answer.json()["notice"]
    other.move()
    ok(dispute(late, receipts=late.receipts, notices=[notice]))
    checks = checks_of(finding(other))
    assert (checks["receipts"]["ok"], checks["notices"]["ok"]) == (True, True)
    for viewer, is_privy in ((late, True), (strict_club.as_operator(table), True), (other, False)):
        (told,) = ok(viewer.get("/disputes"))["disputes"]
        assert told["notices"] == ([notice] if is_privy else None)
        assert told["receipts"] == (late.receipts if is_privy else None)


def test_the_receipts_check_names_each_command_that_has_no_receipt(club):
    table = club.client.start()
    table.play_out(moves=6)
    case, player = ended(table), table.players[0]
    lost = player.receipts.pop(1)
    check = audit(club, case, receipts=player.receipts)["receipts"]
    first_seqs = [case["record"]["events"][seq - 1]["command"] for seq in (lost["seq"], 0)]
    assert (check["ok"], check["events"]) == (True, first_seqs)
    assert "“guest 0 plays the" in check["detail"]
    assert "“guest 0 resigns”" in check["detail"]


def test_false_or_too_much_evidence_opens_no_dispute(club, monkeypatch):
    monkeypatch.setattr("domain.disputes.decide.MOST_EVIDENCE_A_SEAT", 2)
    table, elsewhere = club.client.start(), club.client.start()
    player = table.players[0]
    (receipt,) = player.receipts
    for false in (receipt | {"seat": 1}, receipt | {"seq": 2**70}, *elsewhere.players[0].receipts):
        assert refusal(dispute(player, receipts=[receipt, false])) == (422, "false_evidence")
    ok(dispute(player, receipts=[receipt] * 2))
    assert refusal(dispute(player, receipts=[receipt])) == (422, "over_limit")
    assert len(ok(table.get("/disputes"))["disputes"]) == 1
