"""The event log: streams of entries, each named by a kind and an id, in Redis or the database."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

PAGE = 200


class Head(NamedTuple):
    """The end of a stream. The default is that of an empty one."""

    version: int = 0
    # The end of the last entry's first field. After a restore, one version can name two histories.
    tag: bytes = b""
    # No entry can follow.
    is_final: bool = False


class LogEntry(Protocol):
    @property
    def head(self) -> Head: ...
    @property
    def idempotency_key(self) -> str: ...


E = TypeVar("E", bound=LogEntry)


class Kind(Protocol[E]):
    """How one kind of stream is stored: as fields in Redis, and as rows in the database."""

    name: str
    # A stream with a parent is always in the same store as the parent's stream of that id.
    parent: "Kind[Any] | None"

    def to_fields(self, entry: E) -> Sequence[bytes | str | int]: ...
    def from_fields(self, version: int, fields: Mapping[bytes, bytes]) -> E: ...
    def to_rows(self, entries: Sequence[E]) -> Iterable[tuple[int, bytes]]: ...
    def from_row(self, version: int, row: bytes) -> Sequence[E]: ...


class AppendOptions(NamedTuple):
    """What a store checks or does in one step with an append. An empty string checks nothing."""

    notifies_workers: bool = True
    # How many of the stream's entries have an idempotency key.
    keys_so_far: int = 0
    # The shard's count of removed tables, and its mark of the last change to any player.
    removals: str = ""
    players_mark: str = ""
    # Entries that go just before this one, so that all are written or none is. They have no key.
    leading: Sequence[Any] = ()
    # What a stream that lives in the database alone is filed under from now on.
    facets: Collection[str] | None = None


class Log(Protocol):
    def append(
        self, kind: Kind[E], id: str, after: Head, entry: E, options: AppendOptions, /
    ) -> bool:
        """Append atomically if the stream ends at `after`. Otherwise return False."""

    def read(self, kind: Kind[E], id: str, start: int = 1, page: int = PAGE, /) -> Iterator[E]:
        """Yield the entries from version `start` on, fetching them as they are needed."""

    def last(self, kind: Kind[E], id: str, /) -> E | None: ...
    def exists(self, kind: Kind[Any], id: str, /) -> bool: ...


class JsonEntry(NamedTuple):
    version: int
    json: bytes
    idempotency_key: str = ""

    @property
    def head(self) -> Head:
        return Head(self.version, self.json)


@dataclass
class JsonKind:
    """A stream of one JSON event an entry, which is all that most deciders need."""

    name: str
    field: str
    parent: Kind[Any] | None = None

    def to_fields(self, entry: JsonEntry) -> Sequence[bytes | str]:
        return self.field, entry.json

    def from_fields(self, version: int, fields: Mapping[bytes, bytes]) -> JsonEntry:
        return JsonEntry(version, fields[self.field.encode()])

    def to_rows(self, entries: Sequence[JsonEntry]) -> Iterable[tuple[int, bytes]]:
        return [(each.version, each.json) for each in entries]

    def from_row(self, version: int, row: bytes) -> Sequence[JsonEntry]:
        return [JsonEntry(version, row)]
