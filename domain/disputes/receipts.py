"""The disputes receipt: the server's signed statement of all that was said about a table so far."""

from typing import ClassVar, Literal, TypeAlias

from pydantic import Field

from domain.arbiter import Acted
from domain.disputes.remedies import Outcome, Remedy
from domain.model import Model, added
from domain.table.receipts import Receipt
from domain.times import SignedStamp


class RulingDigest(Acted):
    number: int
    at: SignedStamp
    outcome: Outcome
    remedy: Remedy | None
    note: str = Field(description="A salted digest of the note.")


class DisputeDigest(Model):
    id: int
    at: SignedStamp
    seat: int
    round: int
    pause: bool
    complaint: str = Field(description="A salted digest of the reason and the evidence.")
    finding: str | None = Field(description="A salted digest of the finding.")
    wording: str | None = added(None, "A salted digest of the finding's `wording`.")
    ruling: RulingDigest | None


class LooksDigest(Model):
    count: int
    digest: str


class SignedClosing(Acted):
    at: SignedStamp


class DisputesReceipt(Model):
    """The server's signed word on every dispute, finding, ruling and look so far. Keep it."""

    purpose: ClassVar[Literal["disputes"]] = "disputes"

    table: str
    commitment: str
    seq: int = Field(description="The event that the table had reached.")
    hash: str
    disputes: tuple[DisputeDigest, ...]
    looks: LooksDigest
    closing: SignedClosing | None = added(None, "Present if an arbiter has closed the table.")
    key_id: str
    signature: str


# A notice is a kind of receipt.
AnyReceipt: TypeAlias = Receipt | DisputesReceipt
