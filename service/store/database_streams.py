"""What the repositories of clubs and tournaments share: a JSON stream in the database alone."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from service.errors import CorruptStreamError
from service.store.log import PAGE, AppendOptions, E, Head, JsonEntry, JsonKind, Kind
from service.store.pairing import Pairing
from service.store.repository import Append, JsonRepository, S, Step

if TYPE_CHECKING:
    from service.store.sql.filed_log import FiledLog

CLUB = JsonKind("club", "entry")
TOURNAMENT = JsonKind("tournament", "entry")

CACHED_STREAMS = 256


class _OnDemand:
    """The log of a database that a process may lack, or that is down when the process starts."""

    def __init__(self, log: Callable[[], "FiledLog"]) -> None:
        self._log = log

    def append(self, kind: Kind[E], id: str, after: Head, entry: E, options: AppendOptions) -> bool:
        return self._log().append(kind, id, after, entry, options)

    def read(self, kind: Kind[E], id: str, start: int = 1, page: int = PAGE) -> Iterator[E]:
        return self._log().read(kind, id, start, page)

    def last(self, kind: Kind[E], id: str) -> E | None:
        return self._log().last(kind, id)

    def exists(self, kind: Kind[Any], id: str) -> bool:
        return self._log().exists(kind, id)


class DatabaseStreams(JsonRepository[S]):
    """Entries count from 1. Each must hold its time, by which a cache notices a restore."""

    def __init__(self, database: Pairing) -> None:
        self._database = database
        super().__init__(_OnDemand(self._filed_log), CACHED_STREAMS)

    @abstractmethod
    def facets(self, state: S) -> Collection[str]:
        """Name what a stream is filed under. They are written with each entry."""

    def redacted(self, state: S, entry: bytes) -> bytes:
        """Return an earlier entry without the text that `state` says is erased."""
        return entry

    def scrub(self, id: str) -> None:
        """Rewrite the stored entries that still hold erased text."""
        state = self.load(id)
        rewritten = {
            each: clean
            for each in self.entries(id)
            if (clean := self.redacted(state, each.json)) != each.json
        }
        if rewritten:
            self._filed_log().rewrite(self.kind, id, rewritten)

    def state_after(self, id: str, entries: Iterable[JsonEntry]) -> S:
        """Fold a whole history, with no help from the cache."""
        last = deque(self.folded(id, None, entries), maxlen=1)
        return last[0].state if last else self.empty(id)

    def refile(self, id: str) -> None:
        """Remake a stream's facets from its first entry on. An append that comes first does too."""
        if entries := list(self.entries(id)):
            facets = self.facets(self.state_after(id, entries))
            self._filed_log().refile(self.kind, id, entries[-1].head, facets)

    def prune(self) -> None:
        self._filed_log().prune(self.kind)

    def filed_under(self, facet: str) -> Sequence[str]:
        return self._filed_log().filed_under(self.kind, facet)

    def ids(self) -> Sequence[str]:
        return self._filed_log().ids(self.kind)

    def entries(self, id: str, start: int = 1) -> Iterator[JsonEntry]:
        return self._log.read(self.kind, id, start)

    def append(self, id: str, after: Head, decision: Append[S, JsonEntry]) -> S | None:
        options = decision.options._replace(facets=self.facets(decision.state))
        return super().append(id, after, Append(decision.entry, decision.state, options))

    def folded(
        self, id: str, start: Step[S] | None, entries: Iterable[JsonEntry]
    ) -> Iterator[Step[S]]:
        return super().folded(id, start, self._unbroken(id, start, entries))

    def damaged(self, id: str, where: str, error: Exception) -> Exception:
        # Only the first line is kept, since a validation error goes on to quote the entry.
        cause = str(error).partition("\n")[0]
        return CorruptStreamError(self.kind.name, id, f"{where} is wrong: {cause}")

    def _unbroken(
        self, id: str, start: Step[S] | None, entries: Iterable[JsonEntry]
    ) -> Iterator[JsonEntry]:
        for version, entry in enumerate(entries, start.head.version + 1 if start else 1):
            if entry.version != version:
                raise CorruptStreamError(self.kind.name, id, f"entry {version} is missing")
            yield entry

    def _filed_log(self) -> "FiledLog":
        return self._database.required().streams
