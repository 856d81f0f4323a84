"""Rulings as a stream tells of them. They are no events of the table's history."""

from typing import Literal

from pydantic import Field

from domain.model import Model
from domain.times import Stamp
from service.store.folding import StoredTable
from service.store.notes import DisputeRuled, Outcome, Remedy, of_kind
from service.wiring import Service


class RulingNews(Model):
    type: Literal["ruling"] = "ruling"
    seq: int = Field(description="The event that the table has reached.")
    at: Stamp
    dispute: int
    outcome: Outcome
    remedy: Remedy | None


class RulingWatch:
    def __init__(self, service: Service, stored: StoredTable) -> None:
        self._service = service
        self._notes_seen = self._count_notes(stored)

    def news(self, stored: StoredTable) -> list[RulingNews]:
        """The rulings since this was made, or last asked."""
        if self._count_notes(stored) <= self._notes_seen:
            return []
        new = self._service.reader.notes(stored.table.id)[self._notes_seen :]
        self._notes_seen += len(new)
        return [
            RulingNews(
                seq=stored.table.seq,
                at=each.at,
                dispute=each.dispute,
                outcome=each.outcome,
                remedy=each.remedy,
            )
            for each in of_kind(DisputeRuled, new)
        ]

    def _count_notes(self, stored: StoredTable) -> int:
        """Without reading them, unless they may have left Redis."""
        count = self._service.notes.count(stored.table.id)
        if count or not stored.table.closing:
            return count
        return len(self._service.reader.notes(stored.table.id))
