"""An operator who holds the secret and the signing key, and remakes every hash and the seal."""

from dataclasses import replace

import pytest

from domain.chance import FairChance
from domain.games import GAMES
from domain.table.commands import Abandon, Act, Join, Resign, as_sent
from service.audit.inputs import Evidence
from service.audit.report import audit
from service.commands import write
from service.players.callers import Caller
from service.signing import Signer
from tests.quick.service.audit.forging import (
    SIGNER,
    RecordedTable,
    covered_up,
    failures,
    first,
    sealed,
)
from tests.support.client import SHORT_GAMES
from tests.support.tables import SECRET

every_game = pytest.mark.parametrize("game", GAMES)
STRANGER = Signer("07" * 32)


def opened(game, **terms):
    return RecordedTable(game, options=SHORT_GAMES[game], **terms)


def caught(record, receipts=(), keys=()):
    """The one check that fails."""
    (check,) = failures(covered_up(record), receipts, keys).values()
    return check


def legal(table):
    return table.state.game.legal(table.state.match, table.due)


@every_game
def test_stacked_deck_fails_the_deal_check_however_well_it_is_played(game, monkeypatch):
    fair = first(opened(game).seated().record(), "cards_dealt")
    with monkeypatch.context() as rigged:
        rigged.setattr(FairChance, "shuffled", lambda _, cards, purpose: cards)
        record = opened(game).seated().played_out().record()
    check = caught(record)
    assert (check.name, check.code, check.seq) == ("deal", "chance_differs", fair["seq"])
    assert check.recorded == first(record, "cards_dealt")
    assert check.expected["data"] == fair["data"]


def test_deck_stacked_only_in_a_later_round_is_caught_there(monkeypatch):
    shuffled = FairChance.shuffled

    def stacked(chance, cards, purpose):
        return cards if purpose == "deck/3" else shuffled(chance, cards, purpose)

    with monkeypatch.context() as rigged:
        rigged.setattr(FairChance, "shuffled", stacked)
        record = RecordedTable("truco").seated().played_out().record()
    deals = [event["seq"] for event in record["events"] if event["type"] == "cards_dealt"]
    check = caught(record)
    assert (check.name, check.seq) == ("deal", deals[2])


@every_game
def test_chosen_dealer_fails_the_deal_check(game, monkeypatch):
    fair = opened(game).seated().state.match.dealer
    with monkeypatch.context() as rigged:
        rigged.setattr(FairChance, "below", lambda *_: 1 - fair)
        record = opened(game).seated().played_out().record()
    check = caught(record)
    assert (check.name, check.seq) == ("deal", first(record, "round_started")["seq"])
    assert (check.recorded["data"]["dealer"], check.expected["data"]["dealer"]) == (1 - fair, fair)


def test_rigged_hidden_shuffle_fails_the_deal_check(monkeypatch):
    fair = first(opened("dedo_cagado").seated().play("1 shuffle").record(), "hand_shuffled")
    table = opened("dedo_cagado").seated()
    with monkeypatch.context() as rigged:
        rigged.setattr(FairChance, "shuffled", lambda _, cards, purpose: cards)
        table.play("1 shuffle")
    check = caught(table.played_out().record(), table.receipts)
    assert (check.name, check.seq, check.expected["data"]) == ("deal", fair["seq"], fair["data"])


def test_card_slipped_from_the_stock_fails_the_deal_check():
    record = opened("brisca").seated().played_out().record()
    drawn = first(record, "stock_drawn")
    drawn["data"]["cards"].reverse()
    check = caught(record)
    assert (check.name, check.seq) == ("deal", drawn["seq"])
    assert check.expected["data"]["cards"] == drawn["data"]["cards"][::-1]


@every_game
def test_another_secret_fails_the_commitment(game):
    commitment = opened(game).state.charter.commitment
    table = opened(game, secret=bytes(32), commitment=commitment).seated().played_out()
    (check,) = failures(table.record(), table.receipts).values()
    assert (check.name, check.seq, check.recorded) == ("commitment", 1, commitment)


@every_game
def test_another_secret_with_its_own_commitment_fails_a_receipt(game):
    honest = opened(game).seated()
    record = opened(game, secret=bytes(32)).seated().played_out().record()
    (check,) = failures(record, honest.receipts).values()
    assert (check.name, check.code) == ("receipts", "receipt_of_another_table")
    assert check.expected["commitment"] == honest.state.charter.commitment


@every_game
def test_illegal_move_fails_the_rules_check(game):
    table = opened(game).seated()
    seq, due = table.state.seq + 1, table.due
    table.do(Act(due, next(each for each in legal(table) if each.type in ("play", "draw"))))
    record = table.played_out().record()
    record["events"][seq - 1]["data"]["seat"] = 1 - due
    check = caught(record)
    assert (check.name, check.code, check.seq) == ("rules", "illegal_action", seq)
    assert "not_your_turn" in check.detail
    assert (check.recorded["data"]["seat"], check.expected["to_act"]) == (1 - due, [due])


def test_card_that_was_not_held_fails_the_rules_check():
    table = opened("brisca").seated()
    rightful = [action.short() for action in legal(table)]
    record = table.played_out().record()
    played = first(record, "card_played")
    played["data"]["card"] = first(record, "cards_dealt")["data"]["stock"][0]
    check = caught(record)
    assert (check.name, check.seq, check.expected["legal"]) == ("rules", played["seq"], rightful)
    assert "card_not_held" in check.detail


@pytest.mark.parametrize("game", ["truco", "brisca", "escoba"])
def test_wrong_score_fails_the_rules_check(game):
    record = opened(game).seated().played_out().record()
    scored = first(record, "points_scored")
    scored["data"]["points"] += 1
    check = caught(record)
    assert (check.name, check.code, check.seq) == ("rules", "outcome_differs", scored["seq"])
    assert check.recorded["data"]["points"] == check.expected["data"]["points"] + 1


@every_game
def test_wrong_winner_fails_the_rules_check(game):
    table = opened(game).seated().played_out()
    record = table.record()
    ended = first(record, "game_ended")
    ended["data"]["winners"] = [side for side in (0, 1) if side not in table.state.match.winners]
    check = caught(record)
    assert (check.name, check.seq) == ("rules", ended["seq"])
    assert check.expected["data"]["winners"] == list(table.state.match.winners)


@every_game
@pytest.mark.parametrize(("actor", "turn_ms"), [("clock", 60_000), ("clock", None), ("bot", None)])
def test_move_made_for_a_person_whose_time_had_not_run_out_fails(game, actor, turn_ms):
    table = opened(game, turn_ms=turn_ms).seated()
    seq = table.state.seq + 1
    record = table.played_out().record()
    record["events"][seq - 1]["actor"] = actor
    check = caught(record)
    assert (check.name, check.seq) == ("rules", seq)
    assert "wrong_actor" in check.detail


@every_game
def test_move_passed_off_as_the_clocks_fails_its_receipt(game):
    honest, forged = (opened(game, turn_ms=1000).seated() for _ in range(2))
    seq = honest.state.seq + 1
    honest.do(Act(honest.due, honest.choice(honest.due)))
    forged.time_out()
    check = caught(forged.played_out().record(), honest.receipts)
    assert (check.name, check.seq) == ("receipts", seq)
    assert (check.recorded["actor"], check.expected["actor"]) == ("clock", "seat")


def test_backdated_move_fails_the_rules_check():
    record = opened("brisca").seated().played_out().record()
    played = first(record, "card_played")
    played["at"] = "2020-01-01T00:00:00.000Z"
    check = caught(record)
    assert (check.code, check.seq) == ("time_runs_backwards", played["seq"])


@pytest.mark.parametrize("option", [{"direction": "Clockwise"}, {"deck": 40.0}, {"exchange": 0}])
def test_options_that_are_not_as_a_table_pins_them_fail(option):
    record = opened("brisca").seated().played_out().record()
    record["events"][0]["data"]["options"] |= option
    check = caught(record)
    assert (check.code, check.seq) == ("bad_charter", 1)


@every_game
def test_legal_but_different_move_passes_alone_and_fails_its_receipt(game):
    honest, forged = (opened(game).seated() for _ in range(2))
    seq, seat, (sent, other, *_) = honest.state.seq + 1, honest.due, legal(honest)
    honest.do(Act(seat, sent))
    forged.do(Act(seat, other))
    record = forged.played_out().record()
    assert failures(record) == {}
    check = caught(record, honest.receipts)
    assert (check.name, check.code, check.seq) == ("receipts", "receipt_contradicted", seq)
    assert check.recorded == {"actor": "seat", "seat": seat, "sent": as_sent(Act(seat, other))}
    assert check.expected == {"actor": "seat", "seat": seat, "sent": as_sent(Act(seat, sent))}


def test_receipt_pins_the_other_seats_earlier_moves_too():
    honest, forged = (opened("dedo_cagado").seated() for _ in range(2))
    honest.play("0 move 0 1", "1 shuffle")
    record = forged.play("0 move 0 2", "1 shuffle").played_out().record()
    check = caught(record, honest.receipts[-1:])
    assert (check.code, check.seq) == ("receipt_of_another_history", honest.state.seq)


@every_game
def test_swapped_entropy_passes_alone_and_fails_its_receipt(game):
    forged = opened(game)
    forged.do(Join(0, "Ñandú 0", "loaded dice"))
    record = forged.seated().played_out().record()
    assert failures(record) == {}
    check = caught(record, opened(game).seated().receipts[:1])
    assert (check.name, check.seq) == ("receipts", 2)
    assert check.recorded["sent"]["entropy"] == "loaded dice"
    assert check.expected["sent"]["entropy"] == "dice 0"


@every_game
def test_history_cut_short_and_abandoned_passes_alone_and_fails_a_receipt(game):
    honest, forged = opened(game).seated().played_out(), opened(game).seated()
    forged.do(Abandon("idle"), "table")
    assert failures(forged.record()) == {}
    check = caught(forged.record(), honest.receipts[-1:])
    assert (check.code, check.seq) == ("receipt_past_the_end", forged.state.seq)
    assert check.expected["sent"] == honest.receipts[-1].sent


@every_game
def test_history_cut_short_cannot_be_passed_off_as_finished(game):
    table = opened(game).seated()
    assert caught(table.record()).code == "secret_missing"
    table.do(Abandon("idle"), "table")
    record = table.record()
    record["events"][-1]["data"] = {"reason": "finished", "secret": SECRET.hex()}
    check = caught(record)
    assert (check.name, check.seq) == ("rules", table.state.seq)


def test_move_put_in_a_seats_name_shows_as_a_command_without_a_receipt():
    table = opened("brisca").seated()
    kept = table.receipts[:1]
    table.do(Resign(0))
    report = audit(Evidence(table.record(), kept * 2))
    named = "cover 1 of the 2 commands from Ñandú 0. These have none: “Ñandú 0 resigns” (round 1,"
    assert named in report.checks[-1].detail


def test_record_sealed_by_another_key_fails_only_against_a_given_one():
    record = opened("truco").seated().played_out().record()
    record = sealed(record | {"keys": [STRANGER.public.public_key]}, STRANGER)
    report = audit(Evidence(record))
    assert (report.valid, report.key, report.key_source) == (True, STRANGER.public, "record")
    assert failures(record, keys=[SIGNER.public])["seal"].code == "sealed_by_another_key"


@pytest.mark.parametrize(
    "change", [{"seat": 1}, {"seq": 3}, {"sent": {"type": "resign"}}, {"signature": "00"}]
)
def test_player_cannot_frame_the_server_with_an_altered_receipt(change):
    table = opened("truco").seated().played_out()
    check = caught(table.record(), [table.receipts[0].model_copy(update=change)])
    assert check.code == "receipt_not_signed"


def test_report_names_the_seats_whose_entropy_went_into_the_deal(ended):
    expected = [number for number, seat in enumerate(ended.state.seats) if seat.entropy]
    assert audit(Evidence(ended.record())).entropy_seats == expected


@every_game
@pytest.mark.parametrize("swapped", [Join, Act])
def test_swap_made_at_the_moment_of_play_fails_the_receipt(rig, monkeypatch, game, swapped):
    decide, swaps = write.decide, []

    def crooked(table, command, *rest):
        if isinstance(command, swapped) and not swaps:
            swaps.append(table.seq + 1)
            if swapped is Join:
                command = replace(command, entropy="loaded dice")
            else:
                command = replace(command, action=table.game.legal(table.match, command.seat)[1])
        return decide(table, command, *rest)

    monkeypatch.setattr(write, "decide", crooked)
    table_id = rig.create(game)
    players = [rig.join(table_id, entropy=f"dice {seat}") for seat in (0, 1)]
    rig.play(players, moves=1)
    rig.service.seats.resign(players[0].caller, table_id)
    record = rig.service.records.record_of(Caller(), table_id)
    assert failures(record) == {}
    (check,) = failures(record, players[0].receipts + players[1].receipts).values()
    assert (check.name, check.code, [check.seq]) == ("receipts", "receipt_contradicted", swaps)
    assert check.recorded["sent"] != check.expected["sent"]
