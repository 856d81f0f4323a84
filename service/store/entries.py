"""One entry of a table's stream: a command's events, and what only the server may know of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

import orjson
from pydantic import Field

from domain.canonical import canonical
from domain.model import Model
from domain.table.chain import HashedCommit
from domain.table.events import TableClosed


class Private(TypedDict, total=False):
    """Stored beside the events, and shown in no view or record. Bytes are in hexadecimal."""

    # On the first entry: the secret behind the deal, and one that is never revealed.
    secret: str
    pepper: str
    # On the first entry of a rematch: by seat, the digest of the token that it is kept for.
    kept: list[str | None]
    # And the seat, at the table before, of whoever asked for it first.
    host: int
    # The digest of the token that a guest's join gave out, and of this command's idempotency key.
    token: str
    key: str
    # The public key that signed this command's receipt or seal, the first time that it signs.
    signer: str
    # The seat's own signature, if it has a key.
    signature: str
    # On the last entry.
    seal: dict[str, str]


@dataclass(frozen=True, slots=True)
class Entry:
    hashed: HashedCommit
    private: Private = field(repr=False)

    @property
    def closes_table(self) -> bool:
        return self.hashed.written[-1][0] == TableClosed.type

    def fields(self) -> list[bytes | str | int]:
        """Names and values in turn. The append script expects `hashes` first."""
        hashed = self.hashed
        return [
            *("hashes", " ".join(hashed.hashes)),
            *("at", hashed.at),
            *("actor", hashed.actor),
            *("events", canonical(hashed.written)),
            *("private", canonical(self.private)),
        ]


def read_entry(entry_id: bytes, fields: Mapping[bytes, bytes]) -> Entry:
    written, hashes = orjson.loads(fields[b"events"]), fields[b"hashes"].decode().split()
    if not written or len(written) != len(hashes):
        raise ValueError("events and hashes do not pair up")
    first_seq = int(entry_id.removesuffix(b"-0")) - len(written) + 1
    actor: Any = fields[b"actor"].decode()
    hashed = HashedCommit(first_seq, int(fields[b"at"]), actor, written, hashes)
    return Entry(hashed, orjson.loads(fields[b"private"]))


@dataclass(frozen=True, repr=False)
class TableData:
    """All that is stored of one table."""

    table_id: str
    entries: Sequence[Entry]
    notes: Sequence[bytes]


@dataclass(frozen=True)
class EndedTable:
    """What the database derives from a table. `summary` and `results` are JSON."""

    id: str
    created_at: int
    ended_at: int
    hash: str
    is_listed: bool
    is_rated: bool
    summary: str
    facets: Sequence[str]
    results: Sequence[str]
    # When its oldest open dispute was opened, and when its notes next need a worker.
    disputed_at: int | None
    due: int | None


class ResultRow(Model):
    """A row of the results log, as an export carries it."""

    table_id: str
    revision: int = Field(ge=0, le=10**6)
    audience: Literal[0, 1, 2]
    rated: bool
    result: str
    deliver_at: int | None
    attempts: int = Field(ge=0, le=10**9)
