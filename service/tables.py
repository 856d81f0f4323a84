"""Loading a table: from this process's cache or a checkpoint, plus the entries after it."""

import threading
import zlib
from collections import OrderedDict
from collections.abc import Iterator

from domain.table.chain import Link
from service import logs
from service.errors import DAMAGE, CorruptTableError, NotFound, RefusedError
from service.folding import Loaded, fold_checked, restore, snapshot
from service.store import keys
from service.store.checkpoints import Checkpoints
from service.store.entries import Entry
from service.store.streams import PAGE, Streams

EVENTS_A_CHECKPOINT = 64


def checkpoints_by(seq: int) -> int:
    """The first stretch is twice as long, which spares most one-round games any checkpoint."""
    return max(0, seq // EVENTS_A_CHECKPOINT - 1)


def passes_checkpoint(from_seq: int, to_seq: int) -> bool:
    return checkpoints_by(from_seq) < checkpoints_by(to_seq)


class Tables:
    def __init__(self, streams: Streams, checkpoints: Checkpoints, capacity: int) -> None:
        self._streams = streams
        self._checkpoints = checkpoints
        self._capacity = capacity
        self._cache: OrderedDict[str, Loaded] = OrderedDict()
        self._lock = threading.Lock()

    def cached(self, table_id: str) -> Loaded | None:
        """The table as this process last saw it, which may be behind."""
        return self._cache.get(table_id)

    def remember(self, loaded: Loaded) -> None:
        table_id = loaded.table.id
        with self._lock:
            known = self._cache.pop(table_id, loaded)
            self._cache[table_id] = known if known.table.seq > loaded.table.seq else loaded
            if len(self._cache) > self._capacity:
                self._cache.popitem(last=False)

    def load(
        self, table_id: str, reached: int | None = None, *, checkpointing: bool = False
    ) -> Loaded:
        """The table as it is now, or at least as far as it is said to have `reached`."""
        known = self.cached(table_id)
        if known and reached is not None and known.table.seq >= reached:
            return known
        last_of = self._checkpointed if checkpointing else _last
        loaded = last_of(self._onward(table_id, known)) if known else None
        if loaded is None:
            self._cache.pop(table_id, None)
            loaded = last_of(self._from_checkpoint(table_id))
        if loaded is None:
            raise RefusedError(NotFound.NO_SUCH_TABLE(id=table_id))
        self.remember(loaded)
        return loaded

    def at(self, table_id: str, seq: int) -> Loaded:
        """The table once the command that wrote event `seq` had ended."""
        for step in self._from_checkpoint(table_id, seq):
            if step.table.seq >= seq:
                return step
        raise CorruptTableError(table_id, f"event {seq} is missing")

    def links(self, loaded: Loaded, after: int = 0, page: int = PAGE) -> Iterator[Link]:
        """The commands that hold the events after `after`, as far as `loaded` goes."""
        if after >= loaded.table.seq:
            return
        if loaded.last and loaded.last.first_seq <= after + 1:
            yield loaded.last
            return
        for entry in self._streams.read(loaded.table.id, after + 1, page):
            yield _readable(loaded.table.id, entry.link)
            if entry.link.seq >= loaded.table.seq:
                return

    def complete_checkpoints(self, loaded: Loaded) -> None:
        """Write any that are still missing, as after this process's own appends."""
        table = loaded.table
        if self._checkpoints.count(table.id) < checkpoints_by(table.seq):
            self._checkpointed(self._from_checkpoint(table.id))

    def _checkpointed(self, steps: Iterator[Loaded]) -> Loaded | None:
        """The last step, with a checkpoint written at each that is due one."""
        before = None
        for step in steps:
            if before and passes_checkpoint(before.table.seq, step.table.seq):
                self._checkpoints.add(step.table.id, step.table.seq, snapshot(step))
            before = step
        return before

    def _from_checkpoint(self, table_id: str, seq: int | None = None) -> Iterator[Loaded]:
        """Every step from the last checkpoint not past `seq`, or failing one from the start."""
        if not keys.is_table_id(table_id):
            return
        if start := self._checkpoint(table_id, seq):
            page = PAGE if seq is None else min(PAGE, seq - start.table.seq + 2)
            steps = self._onward(table_id, start, page)
            if next(steps, None):
                yield start
                yield from steps
                return
            self._checkpoints.discard(table_id)
        yield from self._folded(
            table_id, None, self._streams.read(table_id, 1, min(PAGE, seq or PAGE))
        )

    def _checkpoint(self, table_id: str, seq: int | None) -> Loaded | None:
        stored = self._checkpoints.latest(table_id, seq)
        try:
            return restore(stored) if stored else None
        except (zlib.error, *DAMAGE):
            logs.warning("A checkpoint could not be read and was discarded", table=table_id)
            self._checkpoints.discard(table_id)
            return None

    def _onward(self, table_id: str, start: Loaded, page: int = PAGE) -> Iterator[Loaded]:
        """`start` and every later step; nothing if the stream no longer holds that history."""
        entries = self._streams.read(table_id, start.table.seq, page)
        anchor = next(entries, None)
        if anchor and anchor.link.hash == start.hash:
            yield start
            yield from self._folded(table_id, start, entries)

    def _folded(
        self, table_id: str, loaded: Loaded | None, entries: Iterator[Entry]
    ) -> Iterator[Loaded]:
        for entry in entries:
            try:
                loaded = fold_checked(loaded, entry)
            except DAMAGE as error:
                raise _corrupt(table_id, entry.link, error) from error
            yield loaded


def _last(steps: Iterator[Loaded]) -> Loaded | None:
    last = None
    for step in steps:
        last = step
    return last


def _readable(table_id: str, link: Link) -> Link:
    try:
        _ = link.commit
    except DAMAGE as error:
        raise _corrupt(table_id, link, error) from error
    return link


def _corrupt(table_id: str, link: Link, error: Exception) -> CorruptTableError:
    # Only the first line: a validation error goes on to quote the event, hidden cards and all.
    problem = str(error).partition("\n")[0]
    return CorruptTableError(table_id, f"entry {link.seq} is wrong: {problem}")
