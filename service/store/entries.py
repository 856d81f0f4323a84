"""One entry of a table's stream: a command's events, and what only the server may know of it."""

import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Annotated, Any, Literal, Self

import orjson
from pydantic import Field, StringConstraints
from typing_extensions import TypedDict

from domain.canonical import canonical
from domain.model import Model
from domain.table.chain import GENESIS, HashedCommit
from domain.table.events import TableClosed
from domain.table.figures import Figures
from service.clock import yielding
from service.errors import DECODING_ERRORS
from service.store.log import Head, Kind

# The archive keeps a history in compressed chunks. Smaller ones would compress less well.
EVENTS_A_CHUNK = 128
CACHED_CHUNKS = 32

Hex32 = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


class Private(TypedDict, total=False):
    """These fields are stored with the events and never shown. Bytes are in hexadecimal."""

    # The first entry has the secret behind the deal, and one that is never revealed.
    secret: Hex32
    pepper: Hex32
    # A rematch's first entry has, by seat, the digest of the token that it is kept for.
    kept: list[str | None]
    # It also has the seat, at the table before, of whoever asked for the rematch first.
    host: int
    # At a matched table that is rated: by seat, the only player who may sit there.
    matched: list[str]
    # The player who opened the table, if it was opened with a player's token.
    opener: str
    # A join has those fields of its `Arrival` that differ from a plain one's.
    arrived: int
    is_host: bool
    came_with: str
    # A host's removal has the player's id, or the digests of the guest's tokens.
    removed: list[str]
    # It may also put an end to the table's invitation.
    new_invitation: bool
    # The digest of the token that a guest's join gave out, and of this command's idempotency key.
    token: str
    key: str
    # The public key that signed this command's receipt or seal, the first time that it signs.
    signer: Hex32
    # The seat's own signature, if it has a key, and the event signed for, if not the one before.
    signature: str
    signed_seq: int
    # Only the last entry has the seal.
    seal: dict[str, str]


@dataclass(frozen=True)
class Entry:
    hashed: HashedCommit
    private: Private = field(repr=False)

    @cached_property
    def head(self) -> Head:
        is_final = self.hashed.written[-1][0] == TableClosed.type
        return Head(self.hashed.seq, self.hashed.hash.encode(), is_final)

    @property
    def idempotency_key(self) -> str:
        return self.private.get("key", "")


class _Events:
    """How a table's history is stored."""

    name = "events"
    parent: Kind[Any] | None = None

    def to_fields(self, entry: Entry) -> list[bytes | str | int]:
        hashed = entry.hashed
        return [
            *("hashes", " ".join(hashed.hashes)),
            *("at", hashed.at),
            *("actor", hashed.actor),
            *("events", canonical(hashed.written)),
            *("private", canonical(entry.private)),
        ]

    def from_fields(self, version: int, fields: Mapping[bytes, bytes]) -> Entry:
        written, hashes = orjson.loads(fields[b"events"]), fields[b"hashes"].decode().split()
        if not written or len(written) != len(hashes) or not written[-1][0]:
            raise ValueError("events and hashes do not pair up")
        actor: Any = fields[b"actor"].decode()
        first_seq = version - len(written) + 1
        hashed = HashedCommit(first_seq, int(fields[b"at"]), actor, written, hashes)
        return Entry(hashed, orjson.loads(fields[b"private"]))

    def to_rows(self, entries: Sequence[Entry]) -> Iterator[tuple[int, bytes]]:
        """Hashes would be half of a chunk, so those that can be worked out again are left out."""
        secret, previous = entries[0].private.get("secret", ""), GENESIS
        for _, run in yielding(groupby(entries, lambda each: each.hashed.seq // EVENTS_A_CHUNK)):
            first, rows = previous, []
            for each in run:
                c, hashes = each.hashed, list(each.hashed.hashes)
                with suppress(*DECODING_ERRORS):
                    if c.expected_hashes(previous, bytes.fromhex(secret)) == hashes:
                        hashes = []
                rows.append([c.first_seq, c.at, c.actor, c.written, hashes, each.private])
                previous = c.hash
            yield c.seq, zlib.compress(orjson.dumps([secret, first, previous, rows]))

    @staticmethod
    @lru_cache(CACHED_CHUNKS)  # It is keyed by its bytes, so a changed chunk is read again.
    def from_row(version: int, row: bytes) -> Sequence[Entry]:
        secret, previous, last, rows = orjson.loads(zlib.decompress(row))
        entries = []
        for *fields, private in rows:
            hashed = HashedCommit(*fields)
            if not hashed.hashes:
                hashes = hashed.expected_hashes(previous, bytes.fromhex(secret))
                hashed = replace(hashed, hashes=hashes)
            entries.append(Entry(hashed, private))
            previous = hashed.hash
        if not entries or previous != last:
            raise ValueError("the chunk's chain is broken")
        return entries


EVENTS: Kind[Entry] = _Events()


@dataclass(frozen=True, repr=False)
class TableData:
    """All that is stored of one table."""

    table_id: str
    entries: Sequence[Entry]
    notes: Sequence[bytes]


# It is bounded so that no import can make a total overflow.
_Sum = Annotated[int, Field(ge=0, le=10**13)]


class FiguresRow(Model):
    """One player's figures at one table, as the database holds them and an export carries them."""

    player_id: str
    side: int = Field(ge=0, le=100)
    game: str
    listed: bool
    games: _Sum
    wins: _Sum
    think_ms: _Sum
    clock_moves: _Sum
    deals: _Sum
    luck: _Sum

    def with_winners(self, winners: Collection[int]) -> Self:
        figures = Figures(*(getattr(self, name) for name in Figures._fields))
        return self.model_copy(update=figures.with_result(self.side, winners)._asdict())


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
    winners: tuple[int, ...]
    has_players: bool
    # These are empty if the history was not read.
    figures: Sequence[FiguresRow]


class ResultRow(Model):
    """A row of the results log, as an export carries it."""

    table_id: str
    revision: int = Field(ge=0, le=10**6)
    audience: Literal[0, 1, 2]
    rated: bool
    result: str
    deliver_at: int | None
    attempts: int = Field(ge=0, le=10**9)
    # An export of version 2 has none.
    position: int | None = Field(default=None, ge=1, lt=2**53)
