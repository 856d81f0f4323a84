"""Notes: the stream beside a table's history, which holds its disputes and its rematch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from domain.disputes.events import Event, Note
from domain.disputes.state import Docket, evolve
from service.store.entries import EVENTS
from service.store.log import JsonEntry, JsonKind
from service.store.repository import JsonRepository

NOTES = JsonKind("notes", "note", parent=EVENTS)


class RematchOpened(Note):
    type: Literal["rematch_opened"] = "rematch_opened"
    table: str


NOTE: TypeAdapter[Event | RematchOpened] = TypeAdapter(
    Annotated[Event | RematchOpened, Field(discriminator="type")]
)


@dataclass(frozen=True)
class TableNotes(Docket):
    count: int = 0
    # All but the last were abandoned.
    rematches: tuple[str, ...] = ()
    by_idempotency_key: Mapping[str, Note] = field(default_factory=dict)

    @property
    def rematch(self) -> str | None:
        return self.rematches[-1] if self.rematches else None


class Notes(JsonRepository[TableNotes]):
    kind, noun = NOTES, "note"

    def empty(self, id: str) -> TableNotes:
        return TableNotes()

    def fold(self, before: TableNotes | None, entry: JsonEntry) -> TableNotes:
        notes, note = before or TableNotes(), NOTE.validate_json(entry.json)
        notes = replace(notes, count=entry.version)
        if note.key:
            notes = replace(notes, by_idempotency_key={**notes.by_idempotency_key, note.key: note})
        if isinstance(note, RematchOpened):
            return replace(notes, rematches=(*notes.rematches, note.table))
        return evolve(notes, note)

    def of(self, table_id: str, raw: Sequence[bytes]) -> TableNotes:
        """Fold notes that have been read already, or that come from an export."""
        entries = (JsonEntry(*each) for each in enumerate(raw, start=1))
        steps = list(self.folded(table_id, None, entries))
        return steps[-1].state if steps else TableNotes()
