"""What can be asked in a dispute."""

from typing import Literal, TypeAlias

from pydantic import JsonValue

from domain.arbiter import Acted
from domain.disputes.receipts import AnyReceipt
from domain.disputes.remedies import Outcome, Remedy
from domain.model import Model, added
from domain.table.receipts import Notice

CheckName = Literal[
    "commitment",
    "deal",
    "chain",
    "seal",
    "rules",
    "receipts",
    "signatures",
    "notices",
    "case",
    "disputes",
    "pauses",
]


class CheckResult(Model):
    """The outcome of one check of an audit, in every language, with marks in place of names."""

    name: CheckName
    ok: bool | None
    code: str
    details: dict[str, str]
    seq: int | None = None
    recorded: JsonValue = None
    expected: JsonValue = None
    round: int | None = added(None)
    events: tuple[int, ...] = added(())


class OpenDispute(Model):
    seat: int
    round: int
    reason: str
    pause: bool = added(False)
    receipts: tuple[AnyReceipt, ...] = added(())
    notices: tuple[Notice, ...] = added(())

    @property
    def evidence(self) -> tuple[AnyReceipt, ...]:
        return (*self.receipts, *self.notices)


class AttachFinding(Model):
    """The round's events run from `first_seq` to `last_seq`; the audit went to `audited_to`."""

    dispute: int
    first_seq: int
    last_seq: int
    audited_to: int
    results: tuple[CheckResult, ...]


class RuleOnDispute(Acted):
    dispute: int
    outcome: Outcome
    note: str
    remedy: Remedy | None = added(None)


class LookAtCards(Acted):
    round: int | None = added(None)


class CloseTable(Acted):
    """An arbiter's. The table's own history tells of any closing, but has no place for its id."""


Command: TypeAlias = OpenDispute | AttachFinding | RuleOnDispute | LookAtCards | CloseTable
