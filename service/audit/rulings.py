"""Complaints, rulings, looks and an arbiter's closing, as they are shown."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from domain.arbiter import NamedActed
from domain.disputes.receipts import AnyReceipt
from domain.disputes.remedies import Outcome, Remedy
from domain.disputes.state import Docket
from domain.model import Model
from domain.table.receipts import Notice
from domain.times import SignedStamp

WITHHELD = "Until the table ends, null for all but the disputing seat, the operator and arbiters."


class Ruling(NamedActed):
    number: int = Field(description="Counted from 1 at each table. The last remedy stands.")
    at: SignedStamp
    outcome: Outcome
    note: str | None = Field(description=WITHHELD)
    remedy: Remedy | None


class Complaint(Model):
    table: str
    id: int = Field(description="Counted from 1 at each table.")
    at: SignedStamp
    seat: int
    round: int
    reason: str | None = Field(description=WITHHELD)
    receipts: tuple[AnyReceipt, ...] | None = Field(description=WITHHELD)
    notices: tuple[Notice, ...] | None = Field(description=WITHHELD)
    salt: str | None = Field(description=f"It checks a disputes receipt. {WITHHELD}")
    pause: bool = Field(description="It asked to stop the clock, and somebody could rule.")
    status: Literal["open", "upheld", "rejected"]
    ruling: Ruling | None


class Look(NamedActed):
    at: SignedStamp
    seq: int = Field(description="The event that the table had reached.")
    round: int | None = Field(description="Null for a look at the cards as they then lay.")
    seat: int | None = Field(
        description="Null if all the cards were seen. Otherwise a token that the operator"
        " issued held this seat, from `seq` on."
    )


class Closing(NamedActed):
    at: SignedStamp


def ruling_on(
    docket: Docket, dispute: int, names: Mapping[str, str], *, may_read: bool
) -> Ruling | None:
    if (ruled := docket.rulings.get(dispute)) is None:
        return None
    return Ruling(
        number=[*docket.rulings].index(dispute) + 1,
        at=ruled.at,
        outcome=ruled.outcome,
        note=ruled.note if may_read else None,
        remedy=ruled.remedy,
        **ruled.attribution(names),
    )


def looks_in(docket: Docket, names: Mapping[str, str]) -> list[Look]:
    return [
        Look(at=each.at, seq=each.seq, round=each.round, seat=each.seat, **each.attribution(names))
        for each in docket.looks
    ]


def closing_in(docket: Docket, names: Mapping[str, str]) -> Closing | None:
    closed = docket.closing
    return Closing(at=closed.at, **closed.attribution(names)) if closed else None
