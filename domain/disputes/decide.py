"""The rules of disputes: what a seat may open, and what the operator or an arbiter may rule."""

from typing import Any

from domain.disputes import events
from domain.disputes.commands import (
    AttachFinding,
    CloseTable,
    Command,
    LookAtCards,
    OpenDispute,
    RuleOnDispute,
)
from domain.disputes.state import Docket
from domain.language import Refusal, Rule
from domain.malformed import Malformed, not_a_choice
from domain.options import conflicting
from domain.table.refusals import Refused
from domain.table.state import Table
from domain.times import Stamp

# Every process that serves a table holds its docket in memory, so that must stay small.
MOST_EVIDENCE_A_SEAT = 200


class DisputeRefused(Rule):
    NO_SUCH_DISPUTE = "This table has no dispute {id}", "Esta mesa no tiene la reclamación {id}"
    ALREADY_RULED = "This dispute has been ruled on", "Esta reclamación ya está resuelta"
    TOO_MANY_DISPUTES = (
        "A seat may open {limit} disputes at one table",
        "Un asiento puede abrir {limit} reclamaciones en una mesa",
    )


def decide(
    docket: Docket, command: Command, table: Table, at: Stamp, disputes_a_seat: int
) -> events.Event | Refusal | None:
    """None if there is nothing to do."""
    fields: dict[str, Any] = dict(command, at=at)
    match command:
        case OpenDispute():
            refusal = no_such_round(table, command.round)
            refusal = refusal or _judge_limits(docket, command, disputes_a_seat)
            return refusal or events.DisputeOpened(dispute=len(docket.opened) + 1, **fields)
        case AttachFinding():
            is_awaited = any(each.dispute == command.dispute for each in docket.awaiting_finding)
            return events.FindingAttached(**fields) if is_awaited else None
        case RuleOnDispute():
            refusal = judge_remedy(table, command) or _judge_open(docket, command.dispute)
            return refusal or events.DisputeRuled(**fields)
        case LookAtCards():
            refusal = None if command.round is None else no_such_round(table, command.round)
            return refusal or events.OperatorLooked(seq=table.seq, **fields)
        case CloseTable():
            return None if docket.closing or table.closing else events.ArbiterClosed(**fields)


def no_such_round(table: Table, number: int) -> Refusal | None:
    dealt = table.match.round_number
    return None if 1 <= number <= dealt else Refused.NO_SUCH_ROUND(round=number, last=dealt)


def has_pause(docket: Docket, table: Table, seat: int | None) -> bool:
    """Whether there is a clock to stop, and this seat has not yet stopped it."""
    is_used = any(each.pause and each.seat == seat for each in docket.opened)
    is_timed = table.status == "playing" and bool(table.charter.turn_ms)
    return seat is not None and is_timed and not is_used


def _judge_limits(docket: Docket, new: OpenDispute, limit: int) -> Refusal | None:
    own = [*(each for each in docket.opened if each.seat == new.seat), new]
    if len(own) > limit:
        return DisputeRefused.TOO_MANY_DISPUTES(limit=limit)
    if sum(each.pause for each in own) > 1:
        return Refused.PAUSE_USED()
    if sum(len(each.evidence) for each in own) > MOST_EVIDENCE_A_SEAT:
        return Malformed.OVER_LIMIT(what="receipts + notices", limit=MOST_EVIDENCE_A_SEAT)
    return None


def _judge_open(docket: Docket, number: int) -> Refusal | None:
    if not 1 <= number <= len(docket.opened):
        return DisputeRefused.NO_SUCH_DISPUTE(id=number)
    return DisputeRefused.ALREADY_RULED() if number in docket.rulings else None


def judge_remedy(table: Table, ruling: RuleOnDispute) -> Refusal | None:
    if (remedy := ruling.remedy) is None:
        return None
    if ruling.outcome != "upheld":
        return conflicting(
            "only an upheld dispute has a remedy", "solo una reclamación estimada tiene remedio"
        )
    if remedy.type == "annul":
        return None if remedy.side is None else Malformed.UNKNOWN_FIELD(field="side")
    if remedy.side is None:
        return Malformed.MISSING_FIELD(field="side")
    sides = range(table.match.sides)
    return None if remedy.side in sides else not_a_choice("side", remedy.side, sides)
