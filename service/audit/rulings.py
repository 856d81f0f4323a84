"""Rulings and the operator's looks, as they are shown."""

from pydantic import Field

from domain.disputes.remedies import Outcome, Remedy
from domain.disputes.state import Docket
from domain.language import Phrase
from domain.model import Model
from domain.times import SignedStamp
from service.audit.results import MOST_SEATS, PLACEHOLDERS

WITHHELD = "Until the table ends, null for all but the disputing seat and the operator."


class Ruling(Model):
    number: int = Field(description="Counted from 1 at each table. The last remedy stands.")
    at: SignedStamp
    outcome: Outcome
    note: str | None = Field(description=WITHHELD)
    remedy: Remedy | None


class Look(Model):
    at: SignedStamp
    seq: int = Field(description="The event that the table had reached.")
    round: int | None = Field(description="Null for a look at the cards as they then lay.")
    seat: int | None = Field(
        description="Null if the operator saw all the cards. Otherwise a token that the operator"
        " issued held this seat, from `seq` on."
    )


def ruling_on(docket: Docket, dispute: int, *, may_read: bool) -> Ruling | None:
    if (ruled := docket.rulings.get(dispute)) is None:
        return None
    return Ruling(
        number=[*docket.rulings].index(dispute) + 1,
        at=ruled.at,
        outcome=ruled.outcome,
        note=ruled.note if may_read else None,
        remedy=ruled.remedy,
    )


def looks_in(docket: Docket) -> list[Look]:
    return [
        Look(at=each.at, seq=each.seq, round=each.round, seat=each.seat) for each in docket.looks
    ]


def ruling_in_words(outcome: str, remedy: Remedy | None) -> Phrase:
    """A side is named by its first seat, which has the side's own number."""
    if outcome != "upheld":
        return Phrase("rejected", "desestimada")
    if remedy is None:
        return Phrase("upheld", "estimada")
    if remedy.side is None:
        return Phrase("upheld, and the game annulled", "estimada, y la partida anulada")
    mark = PLACEHOLDERS[remedy.side] if remedy.side in range(MOST_SEATS) else "?"
    return Phrase(
        f"upheld, and the game awarded to the side of {mark}",
        f"estimada, y la partida dada al bando de {mark}",
    )
