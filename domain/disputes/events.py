"""What happens in a dispute. Each event holds the fields of the command that caused it."""

from typing import Literal, TypeAlias

from domain.disputes.commands import (
    AttachFinding,
    CloseTable,
    LookAtCards,
    OpenDispute,
    RuleOnDispute,
)
from domain.model import Model, added
from domain.times import Stamp


class Note(Model):
    """An event that is stored beside a table's history, and so may follow its seal."""

    version: Literal[1] = 1
    at: Stamp
    # The digest of the request's idempotency key. No route shows it.
    key: str | None = None


class DisputeOpened(OpenDispute, Note):
    type: Literal["dispute_opened"] = "dispute_opened"
    dispute: int


class FindingAttached(AttachFinding, Note):
    type: Literal["finding_attached"] = "finding_attached"


class DisputeRuled(RuleOnDispute, Note):
    type: Literal["dispute_ruled"] = "dispute_ruled"


class OperatorLooked(LookAtCards, Note):
    type: Literal["operator_looked"] = "operator_looked"
    seq: int
    # The seat that a token from the operator held. The operator's own look has none.
    seat: int | None = added(None)


class ArbiterClosed(CloseTable, Note):
    type: Literal["arbiter_closed"] = "arbiter_closed"


Event: TypeAlias = DisputeOpened | FindingAttached | DisputeRuled | OperatorLooked | ArbiterClosed
