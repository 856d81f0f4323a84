"""What a table must pass to go into an export, and again to come out of one."""

from pydantic import ValidationError

from domain.model import Model
from service.audit.integrity import check_commitment, check_seal, revealed_secret
from service.audit.records import document_of
from service.errors import DECODING_ERRORS, CorruptTableError
from service.store.entries import TableData
from service.store.folding import StoredTable, fold_checked
from service.store.notes import NOTE
from service.transfer.lines import Hex32


class _Private(Model):
    """The shape of `entries.Private`, which no hash covers and which folding takes on trust."""

    secret: Hex32 | None = None
    pepper: Hex32 | None = None
    kept: list[str | None] = []  # noqa: RUF012
    host: int | None = None
    token: str = ""
    key: str = ""
    signer: Hex32 | None = None
    signature: str = ""
    seal: dict[str, str] = {}  # noqa: RUF012


def validated(data: TableData) -> StoredTable:
    """The folded table, if its chain, commitment, seal and notes hold."""
    stored = _folded(data)
    if problem := _problem_with(data, stored):
        raise CorruptTableError(data.table_id, problem)
    return stored


def _folded(data: TableData) -> StoredTable:
    stored = None
    for entry in data.entries:
        try:
            _Private.model_validate(entry.private, extra="ignore")
            stored = fold_checked(stored, entry)
        except DECODING_ERRORS as error:
            raise CorruptTableError.at(data.table_id, entry.hashed.seq, error) from error
    if stored is None:
        raise CorruptTableError(data.table_id, "it has no events")
    return stored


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
    for number, note in enumerate(data.notes, start=1):
        try:
            NOTE.validate_json(note)
        except ValidationError:
            return f"note {number} is malformed"
    return None
