"""What a table must pass to go into an export, and again to come out of one."""

from collections import deque

from pydantic import TypeAdapter, ValidationError

from service.audit.integrity import check_commitment, check_seal, revealed_secret
from service.audit.records import document_of
from service.errors import CorruptTableError
from service.store.entries import Private, TableData
from service.store.folding import StoredTable
from service.store.notes import Notes
from service.store.tables import Tables

# No hash covers the private fields, and folding takes them on trust.
_PRIVATE = TypeAdapter(Private)


def validated(tables: Tables, notes: Notes, data: TableData) -> StoredTable:
    """Fold the table, and raise unless its chain, commitment, seal and notes hold."""
    for entry in data.entries:
        try:
            _PRIVATE.validate_python(entry.private)
        except ValidationError as error:
            raise CorruptTableError.at(data.table_id, f"entry {entry.hashed.seq}", error) from error
    last = deque(tables.folded(data.table_id, None, data.entries), maxlen=1)
    if problem := _problem_with(data, last[0].state) if last else "it has no events":
        raise CorruptTableError(data.table_id, problem)
    notes.of(data.table_id, data.notes)
    return last[0].state


def _problem_with(data: TableData, stored: StoredTable) -> str | None:
    record = document_of(data.table_id, data.entries)
    if stored.table.id != data.table_id:
        return "its history is another table's"
    if len(stored.secrets.kept) != len(stored.table.seats):
        return "its kept seats are not its seats"
    if not check_commitment(record, stored.secret).ok:
        return "its secret does not match its commitment"
    if stored.table.closing and revealed_secret(record) != stored.secret:
        return "it reveals a secret that is not its own"
    if (stored.table.closing or record["seal"]) and not check_seal(record, ()).ok:
        return "its seal does not hold"
    return None
