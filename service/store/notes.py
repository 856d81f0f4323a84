"""Notes: what is written beside a table's history without being part of its game."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import Field, JsonValue, TypeAdapter

from domain.model import AsTyped, Model, Whole, added
from domain.table.receipts import Notice, Receipt
from domain.times import Stamp

Outcome = Literal["upheld", "rejected"]
CheckName = Literal[
    "commitment", "deal", "chain", "seal", "rules", "receipts", "signatures", "notices", "case"
]


class Remedy(Model):
    """The game counts for nobody, or is awarded to a side."""

    type: Annotated[Literal["annul", "award"], AsTyped]
    side: Whole | None = added(None, "Only for an award.")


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


class _Note(Model):
    version: Literal[1] = 1
    at: Stamp
    # The digest of the request's idempotency key. No route shows it.
    key: str | None = None


class RematchOpened(_Note):
    type: Literal["rematch_opened"] = "rematch_opened"
    table: str


class DisputeOpened(_Note):
    type: Literal["dispute_opened"] = "dispute_opened"
    dispute: int
    seat: int
    round: int
    reason: str
    pause: bool = added(False)
    receipts: tuple[Receipt, ...] = added(())
    notices: tuple[Notice, ...] = added(())

    @property
    def evidence(self) -> tuple[Receipt, ...]:
        return (*self.receipts, *self.notices)


class FindingAttached(_Note):
    """The round's events run from `first_seq` to `last_seq`; the audit went to `audited_to`."""

    type: Literal["finding_attached"] = "finding_attached"
    dispute: int
    first_seq: int
    last_seq: int
    audited_to: int
    results: tuple[CheckResult, ...]


class DisputeRuled(_Note):
    type: Literal["dispute_ruled"] = "dispute_ruled"
    dispute: int
    outcome: Outcome
    note: str
    remedy: Remedy | None = added(None)


class OperatorLooked(_Note):
    type: Literal["operator_looked"] = "operator_looked"
    seq: int
    round: int | None = added(None)


Note: TypeAlias = RematchOpened | DisputeOpened | FindingAttached | DisputeRuled | OperatorLooked
NoteT = TypeVar("NoteT", bound=Note)

NOTE: TypeAdapter[Note] = TypeAdapter(Annotated[Note, Field(discriminator="type")])


def of_kind(kind: type[NoteT], notes: Sequence[Note]) -> list[NoteT]:
    return [note for note in notes if isinstance(note, kind)]


def with_key(notes: Sequence[Note], key: str | None) -> Note | None:
    return next((note for note in notes if key and note.key == key), None)


def unanswered(
    notes: Sequence[Note], by: type[FindingAttached | DisputeRuled]
) -> list[DisputeOpened]:
    """The disputes that have no note of this kind yet."""
    answered = {note.dispute for note in of_kind(by, notes)}
    return [note for note in of_kind(DisputeOpened, notes) if note.dispute not in answered]


def rematch_in(notes: Sequence[Note]) -> str | None:
    return next((note.table for note in of_kind(RematchOpened, notes)), None)
