"""An operator with the secret and the signing key, against a seat that signs and keeps nothing."""

from random import Random

import pytest

from domain.games import GAMES
from domain.table.commands import Act, Join, RegisterKey, Resign, as_sent
from domain.table.signatures import ends_signature
from service.audit.inputs import Evidence
from service.audit.report import audit
from service.signing import SeatSignature, Signer, command_fields
from tests.quick.service.audit.forging import RecordedTable

ANA, OPERATOR = Signer("a1" * 32), Signer("0b" * 32)
every_game = pytest.mark.parametrize("game", GAMES)


class SignedTable(RecordedTable):
    """Ana, who is first to act, signs. `signatures` are by each command's first event."""

    def __init__(self, game, **terms):
        self.ana, self.signatures = RecordedTable(game, **terms).seated().due, {}
        super().__init__(game, **terms)
        for seat in (0, 1):
            name, key = ("Ana", ANA.public.public_key) if seat == self.ana else ("Beto", None)
            self.do(Join(seat, name, f"dice {seat}", key=key))

    def sign(self, command, signer=ANA):
        head = self.state.seq, self.hashed_commits[-1].hash
        fields = command_fields(self.state.id, command.seat, as_sent(command), *head)
        return SeatSignature(head[0], signer.sign("command", fields))

    def put(self, command, signature):
        """The operator records a command, and returns its place."""
        seq = self.state.seq + 1
        self.signatures[seq] = signature
        self.do(command)
        return seq

    def legal(self):
        return [Act(self.ana, each) for each in self.state.game.legal(self.state.match, self.ana)]

    def check(self):
        """The signatures check, which must be the only one that could tell."""
        if not self.state.closing:
            self.do(Resign(1 - self.ana))
        report = audit(Evidence(self.record(), signatures=self.signatures))
        *others, check = report.checks
        assert [each.ok for each in others] == [True] * 5 + [None]
        assert report.valid == (check.ok is not False)
        return check


def is_named(check, *seqs):
    return (check.code, check.seq, check.events) == ("command_not_signed", seqs[0], seqs)


@every_game
def test_her_own_move_passes(game):
    table = SignedTable(game)
    table.put(move := table.legal()[0], table.sign(move))
    assert table.check().ok


@every_game
@pytest.mark.parametrize("signer", [None, OPERATOR])
def test_an_added_move_is_named(game, signer):
    table = SignedTable(game)
    move = table.legal()[0]
    seq = table.put(move, signer and table.sign(move, signer))
    check = table.check()
    assert is_named(check, seq)
    assert "“Ana " in check.detail
    assert f"(round 1, event {seq})" in check.detail


def test_an_added_resignation_is_named():
    table = SignedTable("truco")
    seq = table.put(Resign(table.ana), None)
    assert is_named(table.check(), seq)


@every_game
def test_a_changed_move_is_named(game):
    table = SignedTable(game)
    sent, other, *_ = table.legal()
    seq = table.put(other, table.sign(sent))
    assert is_named(table.check(), seq)


def test_reordered_moves_are_named():
    honest, forged = SignedTable("dedo_cagado"), SignedTable("dedo_cagado")
    moves = [honest.act(f"{honest.ana} move 0 {place}") for place in (1, 2)]
    signed = [(move, honest.signatures[honest.put(move, honest.sign(move))]) for move in moves]
    assert honest.check().ok
    seqs = [forged.put(*each) for each in reversed(signed)]
    assert is_named(forged.check(), *seqs)


def test_a_signature_outlasts_the_other_seats_events_within_its_turn():
    table = SignedTable("dedo_cagado")
    signature = table.sign(draw := table.act(f"{table.ana} draw 0"))
    table.play(f"{1 - table.ana} move 3 0")
    table.put(draw, signature)
    assert table.check().ok


def test_a_signature_never_counts_twice():
    table = SignedTable("dedo_cagado")
    signature = table.sign(shuffle := table.act(f"{table.ana} shuffle"))
    table.put(shuffle, signature)
    again = table.put(shuffle, signature)
    assert is_named(table.check(), again)


def test_a_signature_cannot_be_for_its_own_event_or_a_later_one():
    table = SignedTable("truco")
    seq = table.put(Resign(table.ana), None)
    fields = table.state.id, table.ana, {"type": "resign"}, seq, table.hashed_commits[-1].hashes[0]
    table.signatures[seq] = SeatSignature(seq, ANA.sign("command", command_fields(*fields)))
    assert is_named(table.check(), seq)


def test_a_move_held_back_for_a_later_round_is_named():
    table = SignedTable("truco", turn_ms=1000)
    signature = table.sign(fold := table.act(f"{table.ana} fold"))
    while table.state.match.round_number == 1 or table.due != table.ana:
        table.time_out() if table.due == table.ana else table.step()
    seq = table.put(fold, signature)
    assert is_named(table.check(), seq)


def test_her_signature_pins_what_the_other_seat_did_before_it():
    honest, forged = SignedTable("dedo_cagado"), SignedTable("dedo_cagado")
    honest.play(f"{1 - honest.ana} move 0 1")
    forged.play(f"{1 - forged.ana} move 0 2")
    seq = forged.put(move := honest.legal()[0], honest.sign(move))
    assert is_named(forged.check(), seq)


@every_game
def test_a_key_that_the_operator_slips_in_is_named_and_does_not_pass(game):
    table = SignedTable(game)
    new_key = RegisterKey(table.ana, OPERATOR.public.public_key)
    seq = table.put(new_key, table.sign(new_key, OPERATOR))
    table.put(move := table.legal()[0], table.sign(move, OPERATOR))
    check = table.check()
    assert (check.ok, check.code, check.events) == (None, "key_not_vouched_for", (seq,))


@every_game
@pytest.mark.parametrize("rules", ["house", "traditional"])
def test_a_signature_ends_exactly_when_the_turn_passes(game, rules):
    options = {"signals": True} if (game, rules) == ("truco", "traditional") else {}
    table, rng = RecordedTable(game, 4, rules=rules, options=options).seated(), Random(1)
    for _ in range(150):
        before = table.state
        if before.closing:
            break
        moves = [Act(s, each) for s in range(4) for each in before.game.legal(before.match, s)]
        table.do(rng.choice(moves))
        ends = any(ends_signature(-1, each) for each in table.hashed_commits[-1].envelopes())
        assert ends == (table.state.turn != before.turn)


def test_the_report_gives_the_first_event_at_which_a_history_departs():
    honest, forged = SignedTable("brisca"), SignedTable("brisca")
    for table, choice in ((honest, 0), (forged, 1)):
        table.put(move := table.legal()[0], table.sign(move))
        changed, rival = table.state.seq + 1, 1 - table.ana
        table.do(Act(rival, table.state.game.legal(table.state.match, rival)[choice]))
        resigned = table.put(Resign(table.ana), None)
    hers = [each for each in honest.receipts if each.seat == honest.ana]
    report = audit(Evidence(forged.record(), hers))
    assert report.departure.earliest == changed
    assert report.departure.seq >= resigned
    assert "no sooner than “Beto plays" in report.departure.detail
    exact = audit(Evidence(forged.record(), honest.receipts)).departure
    assert (exact.earliest, exact.seq) == (changed, changed)
    assert audit(Evidence(honest.record(), hers)).departure is None
