"""The one path by which a note is appended to a table."""

from collections.abc import Callable, Sequence

from domain.canonical import canonical
from service.store.notes import Note
from service.wiring import Service


def add_note(
    service: Service, table_id: str, decide: Callable[[Sequence[Note]], Note | None]
) -> list[Note]:
    """Append what `decide` makes of the notes so far, deciding again after a lost race."""
    while True:
        notes = service.reader.notes(table_id)
        note = decide(notes)
        if note is None:
            return notes
        if service.notes.append(table_id, len(notes) + 1, canonical(note.model_dump(mode="json"))):
            return [*notes, note]
