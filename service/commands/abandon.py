"""The operator's closing of a live table, which reveals its secret and seals its record."""

from domain.table.chain import hash_commit
from domain.table.commands import Abandon
from domain.table.decide import decide
from service.commands.write import Intent, execute, signed
from service.errors import or_raise
from service.store.entries import Entry
from service.store.folding import StoredTable
from service.wiring import Service

_COMMAND = Abandon("by_operator")


def abandon(service: Service, table_id: str) -> StoredTable:
    """Refused if the table has ended. The caller sees to it that the operator is asking."""
    return execute(service, table_id, "table", lambda _: Intent(_COMMAND, {}))


def abandoning_entry(service: Service, stored: StoredTable) -> Entry:
    """What `abandon` would append, for a table that is to be written with it in one step."""
    table = stored.table
    at = max(service.now(), table.last_at)
    commit = or_raise(decide(table, _COMMAND, "table", at, stored.secret))
    hashed = hash_commit(commit, table.seq + 1, stored.hash, stored.secret)
    return Entry(hashed, signed(service, table.id, hashed, stored.secrets.signers, {}))
