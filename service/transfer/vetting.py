"""What a table must pass to go into an export, and again to come out of one."""

from pydantic import ValidationError

from domain.model import Model
from service.audit.integrity import check_commitment, check_seal, revealed_secret
from service.errors import DAMAGE, CorruptTableError
from service.folding import Loaded, fold_checked
from service.notes import NOTE
from service.records import document_of
from service.store.archive import Kept
from service.transfer.lines import Hex32


class _Private(Model):
    """The shape of `entries.Private`, which no hash covers and which folding takes on trust."""

    secret: Hex32 | None = None
    pepper: Hex32 | None = None
    kept: list[str | None] = []  # noqa: RUF012
    token: str = ""
    key: str = ""
    signer: Hex32 | None = None
    seal: dict[str, str] = {}  # noqa: RUF012


def vetted(kept: Kept) -> Loaded:
    """The folded table, if its chain, commitment, seal and notes hold."""
    loaded = _folded(kept)
    if problem := _problem_with(kept, loaded):
        raise CorruptTableError(kept.table_id, problem)
    return loaded


def _folded(kept: Kept) -> Loaded:
    loaded = None
    for entry in kept.entries:
        try:
            _Private.model_validate(entry.private, extra="ignore")
            loaded = fold_checked(loaded, entry)
        except DAMAGE as error:
            # Only the first line: a validation error goes on to quote secrets and hidden cards.
            why = str(error).partition("\n")[0]
            problem = f"entry {entry.link.seq} is wrong: {why}"
            raise CorruptTableError(kept.table_id, problem) from error
    if loaded is None:
        raise CorruptTableError(kept.table_id, "it has no events")
    return loaded


def _problem_with(kept: Kept, loaded: Loaded) -> str | None:
    record = document_of(kept.table_id, kept.entries)
    if loaded.table.id != kept.table_id:
        return "its history is another table's"
    if len(loaded.vault.kept) != len(loaded.table.seats):
        return "its kept seats are not its seats"
    if not check_commitment(record, loaded.secret).ok:
        return "its secret does not match its commitment"
    if loaded.table.closing and revealed_secret(record) != loaded.secret:
        return "it reveals a secret that is not its own"
    if (loaded.table.closing or record["seal"]) and not check_seal(record, ()).ok:
        return "its seal does not hold"
    for number, note in enumerate(kept.notes, start=1):
        try:
            NOTE.validate_json(note)
        except ValidationError:
            return f"note {number} is malformed"
    return None
