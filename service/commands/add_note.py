"""The one path by which a note is appended to a table."""

from collections.abc import Callable, Collection, Sequence

from domain.canonical import canonical
from service.errors import Invalid, RefusedError
from service.store.notes import Note, with_key
from service.store.redis.replication import NotReplicatedError
from service.wiring import Service


def add_note(
    service: Service, table_id: str, decide: Callable[[Sequence[Note]], Note | None]
) -> list[Note]:
    """Append what `decide` makes of the notes so far, deciding again after a lost race."""
    while True:
        notes = service.reader.notes(table_id)
        note = decide(notes)
        if note is None:
            _require_replicated(service, table_id, notes)
            return notes
        if append_note(service, table_id, len(notes) + 1, canonical(note.model_dump(mode="json"))):
            return [*notes, note]


def is_repeat(written: Sequence[Note], new: Note, *, ignoring: Collection[str] = ()) -> bool:
    """Whether its idempotency key has been used. One that was used for another note is refused."""
    earlier, exclude = with_key(written, new.key), {"at", *ignoring}
    if earlier and earlier.model_dump(exclude=exclude) != new.model_dump(exclude=exclude):
        raise RefusedError(Invalid.KEY_REUSED())
    return earlier is not None


def append_note(service: Service, table_id: str, number: int, note: bytes) -> bool:
    """In whichever store has the table. False unless it has exactly `number - 1` notes."""
    if service.notes.append(table_id, number, note):
        return True
    if (archive := service.reader.archive_of(table_id)) and archive.head(table_id):
        return archive.add_notes(table_id, number, [note])
    service.tables.load(table_id)  # Refuses a table that is nowhere.
    return False


def _require_replicated(service: Service, table_id: str, notes: list[Note]) -> None:
    """Before a repeat is acknowledged, since the first try may never have been."""
    if service.redis_client.wait_replicas:
        service.redis_client.wait_for_replicas()
        if service.reader.notes(table_id)[: len(notes)] != notes:
            raise NotReplicatedError("A failover undid the note")
