"""The lines of an export: a header, one for each table, result, player and so on, and a trailer."""

import hashlib
import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self, TypeVar

import orjson
from pydantic import Field, StrictInt, StringConstraints, ValidationError, field_validator

from domain.canonical import canonical
from domain.model import Model, added
from domain.table.chain import HashedCommit
from domain.table.state import Actor
from domain.times import Stamp
from service.store.chat_message import Messages, StoredMessage
from service.store.entries import Entry, FiguresRow, Hex32, ResultRow, TableData
from service.store.profile import Account

FORMAT = "tapete-export"
# The second adds what only a database holds, and the third clubs, tournaments and each result's
# position. A server without a database still writes the first.
VERSIONS = (1, 2, 3)

TableId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{24}$")]


class Header(Model):
    format: str = FORMAT
    version: int = 1
    at: Stamp
    expected_tables: int = Field(ge=0, le=10**15)
    public_keys: list[Hex32] = Field(fail_fast=True)
    naming_key: Hex32 | None = Field(repr=False)


class EntryLine(Model):
    seq: StrictInt
    at: StrictInt
    actor: Actor
    events: list[tuple[str, StrictInt, dict[str, Any]]] = Field(min_length=1, fail_fast=True)
    hashes: list[str] = Field(fail_fast=True)
    private: dict[str, Any]

    @classmethod
    def of(cls, entry: Entry) -> Self:
        hashed = entry.hashed
        envelope = {"seq": hashed.seq, "at": hashed.at, "actor": hashed.actor}
        content = {"events": hashed.written, "hashes": hashed.hashes, "private": entry.private}
        return cls.model_validate(envelope | content)

    def entry(self) -> Entry:
        first_seq = self.seq - len(self.events) + 1
        hashed = HashedCommit(first_seq, self.at, self.actor, self.events, self.hashes)
        private: Any = self.private
        return Entry(hashed, private)


@dataclass(frozen=True, repr=False)
class ExportedTable(TableData):
    chat: Messages


class TableLine(Model):
    table: TableId
    entries: list[EntryLine] = Field(min_length=1, repr=False, fail_fast=True)
    notes: list[dict[str, Any]] = Field(fail_fast=True)
    chat: Annotated[tuple[StoredMessage, ...], Field(fail_fast=True)] = added(())

    @classmethod
    def of(cls, data: TableData, chat: Messages) -> Self:
        entries = [EntryLine.of(entry) for entry in data.entries]
        notes = [*map(orjson.loads, data.notes)]
        return cls(table=data.table_id, entries=entries, notes=notes, chat=(*chat,))

    def data(self) -> ExportedTable:
        entries = [line.entry() for line in self.entries]
        return ExportedTable(self.table, entries, [*map(canonical, self.notes)], self.chat)


class DatabaseLine(Model):
    """A line that holds one result, one player or what is left of one deleted table."""

    result: ResultRow | None = added(None)
    player: Account | None = added(None)
    deleted: TableId | None = added(None)
    was_private: bool = added(False)
    # A deleted table's, since they cannot be worked out again.
    figures: tuple[FiguresRow, ...] = added(())

    @field_validator("figures")
    @classmethod
    def _one_a_player(cls, figures: tuple[FiguresRow, ...]) -> tuple[FiguresRow, ...]:
        if len({each.player_id for each in figures}) < len(figures):
            raise ValueError("a player has one seat")
        return figures


class StreamLine(Model):
    """The whole history of a club or a tournament, with each entry as the text that is stored."""

    stream: Annotated[str, StringConstraints(pattern=r"^(club|tournament)$")]
    id: Annotated[str, StringConstraints(pattern=r"^[0-9a-z_-]{1,64}$")]
    entries: list[str] = Field(min_length=1, repr=False, fail_fast=True)


class Trailer(Model):
    end: Literal[True] = True
    tables: int
    left_out: list[TableId] = Field(fail_fast=True)
    others: int = added(0)
    # The kind and id of each club and tournament that could not be read.
    streams_left_out: tuple[tuple[str, str], ...] = added(())


LineT = TypeVar("LineT", Header, TableLine, DatabaseLine, StreamLine, Trailer)


class DamagedLineError(Exception):
    """Its message says where the line is wrong, and never what it holds, which may be secret."""


def encode_line(line: Header | TableLine | DatabaseLine | StreamLine | Trailer) -> bytes:
    """Encode a line in ASCII, which survives a shell or editor that guesses the encoding."""
    fields = line.model_dump()
    return json.dumps(fields | {"digest": _digest(fields)}, separators=(",", ":")).encode() + b"\n"


def parse_line(kind: type[LineT], line: dict[str, Any]) -> LineT:
    fields = {name: value for name, value in line.items() if name != "digest"}
    try:
        if line.get("digest") != _digest(fields):
            raise DamagedLineError("it does not match its digest, so it changed after the export")
        return kind.model_validate(fields)
    except orjson.JSONEncodeError:
        raise DamagedLineError("it holds a number or a nesting that no export does") from None
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise DamagedLineError(f"{place[:80]!r} is missing, unknown or malformed") from None


def _digest(fields: dict[str, Any]) -> str:
    return hashlib.sha256(canonical(fields)).hexdigest()
