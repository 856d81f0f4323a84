"""Notes: what is written beside a table's history without being part of its game."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from pydantic import TypeAdapter, ValidationError

from domain.canonical import canonical
from domain.model import Model
from domain.times import Stamp, stamp
from service.core import Service
from service.errors import CorruptTableError


class RematchOpened(Model):
    type: Literal["rematch_opened"] = "rematch_opened"
    version: Literal[1] = 1
    at: Stamp
    table: str


Note: TypeAlias = RematchOpened

NOTE: TypeAdapter[Note] = TypeAdapter(Note)


def read(service: Service, table_id: str) -> list[Note]:
    try:
        return [NOTE.validate_json(stored) for stored in service.notes.read(table_id)]
    except ValidationError as error:
        raise CorruptTableError(table_id, "one of its notes is malformed") from error


def add(
    service: Service, table_id: str, decide: Callable[[Sequence[Note]], Note | None]
) -> list[Note]:
    """Append what `decide` makes of the notes so far, deciding again after a lost race."""
    while True:
        notes = read(service, table_id)
        note = decide(notes)
        if note is None:
            return notes
        if service.notes.append(table_id, len(notes) + 1, canonical(note.model_dump(mode="json"))):
            return [*notes, note]


def rematch_in(notes: Sequence[Note]) -> str | None:
    return next((note.table for note in notes if isinstance(note, RematchOpened)), None)


def point_to_rematch(service: Service, table_id: str, rematch_id: str) -> None:
    note = RematchOpened(at=stamp(service.now()), table=rematch_id)
    add(service, table_id, lambda notes: None if rematch_in(notes) else note)
