"""The disputes' decider, with no store."""

import pytest

from domain.disputes.commands import AttachFinding, LookAtCards, OpenDispute, RuleOnDispute
from domain.disputes.decide import decide
from domain.disputes.effects import corrections, pending_commands
from domain.disputes.remedies import Remedy
from domain.disputes.state import Docket, evolve
from domain.table.commands import ApplyRemedy, PauseClock, Resign
from tests.support.tables import MemoryTable

AT = "2030-01-01T00:00:00.000Z"
COMPLAINT = OpenDispute(seat=0, round=1, reason="The deal")
PAUSE = COMPLAINT.model_copy(update={"pause": True})
FINDING = AttachFinding(dispute=1, first_seq=4, last_seq=5, audited_to=5, results=())


@pytest.fixture
def game():
    return MemoryTable("brisca", turn_ms=1000).filled()


def ruling(dispute=1, outcome="upheld", **remedy):
    remedy = Remedy(**remedy) if remedy else None
    return RuleOnDispute(dispute=dispute, outcome=outcome, note="So ruled", remedy=remedy)


def docket_after(table, *commands):
    docket = Docket()
    for command in commands:
        docket = evolve(docket, decide(docket, command, table, AT, 2))
    return docket


@pytest.mark.parametrize(
    ("earlier", "command", "code"),
    [
        ([], COMPLAINT.model_copy(update={"round": 2}), "no_such_round"),
        ([], LookAtCards(round=2), "no_such_round"),
        ([COMPLAINT, COMPLAINT], COMPLAINT, "too_many_disputes"),
        ([PAUSE], PAUSE, "pause_used"),
        ([COMPLAINT], ruling(2), "no_such_dispute"),
        ([COMPLAINT, ruling()], ruling(outcome="rejected"), "already_ruled"),
        ([COMPLAINT], ruling(outcome="rejected", type="annul"), "conflicting_options"),
        ([COMPLAINT], ruling(type="award"), "missing_field"),
        ([COMPLAINT], ruling(type="annul", side=0), "unknown_field"),
        ([COMPLAINT], ruling(type="award", side=2), "not_a_choice"),
    ],
)
def test_a_command_against_the_rules_is_refused(game, earlier, command, code):
    assert decide(docket_after(game.state, *earlier), command, game.state, AT, 2).code == code


def test_a_dispute_gets_one_finding(game):
    docket = docket_after(game.state, COMPLAINT, COMPLAINT, FINDING)
    assert [each.dispute for each in docket.awaiting_finding] == [2]
    assert decide(docket, FINDING, game.state, AT, 2) is None


def test_a_remedy_outranks_a_pause(game):
    table, now = game.state, game.state.last_at
    assert pending_commands(table, docket_after(table, PAUSE), now, 5) == [
        PauseClock(0, 1, now + 5)
    ]
    ruled = docket_after(table, PAUSE, COMPLAINT, ruling(2, type="award", side=1))
    assert pending_commands(table, ruled, now, 5) == [ApplyRemedy(2, 1)]


def test_rulings_correct_an_ended_game_in_the_order_in_which_they_were_made(game):
    game.do(Resign(0))
    rulings = ruling(2, type="annul"), ruling(1, type="award", side=0)
    assert corrections(game.state, docket_after(game.state, COMPLAINT, COMPLAINT, *rulings)) == [
        {"ending": "annulled", "winners": (), "forfeited": ()},
        {"ending": "awarded", "winners": (0,), "forfeited": ()},
    ]
