"""Loading a table: from this process's cache or a checkpoint, plus the entries after it."""

import threading
import zlib
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from domain.table.chain import HashedCommit
from service import logs
from service.clock import yielding
from service.errors import DECODING_ERRORS, CorruptTableError, NotFound, RefusedError
from service.store.entries import Entry
from service.store.folding import StoredTable, fold_checked, restore, snapshot
from service.store.reader import TableReader
from service.store.redis.checkpoints import Checkpoints
from service.store.redis.streams import PAGE

EVENTS_A_CHECKPOINT = 64


def checkpoints_by(seq: int) -> int:
    """The first stretch is twice as long, which spares most one-round games any checkpoint."""
    return max(0, seq // EVENTS_A_CHECKPOINT - 1)


def passes_checkpoint(from_seq: int, to_seq: int) -> bool:
    return checkpoints_by(from_seq) < checkpoints_by(to_seq)


class Tables:
    def __init__(self, reader: TableReader, checkpoints: Checkpoints, capacity: int) -> None:
        self._reader = reader
        self._checkpoints = checkpoints
        self._capacity = capacity
        self._cache: OrderedDict[str, StoredTable] = OrderedDict()
        self._lock = threading.Lock()

    def cached(self, table_id: str) -> StoredTable | None:
        """The table as this process last saw it, which may be behind."""
        return self._cache.get(table_id)

    def remember(self, stored: StoredTable) -> None:
        table_id = stored.table.id
        with self._lock:
            known = self._cache.pop(table_id, stored)
            self._cache[table_id] = known if known.table.seq > stored.table.seq else stored
            if len(self._cache) > self._capacity:
                self._cache.popitem(last=False)

    def load(
        self, table_id: str, reached: int | None = None, *, checkpointing: bool = False
    ) -> StoredTable:
        """The table as it is now, or at least as far as it is said to have `reached`."""
        known = self.cached(table_id)
        if known and reached is not None and known.table.seq >= reached:
            return known
        last_of = self._checkpointed if checkpointing else _last
        stored = last_of(self._onward(table_id, known)) if known else None
        if stored is None:
            self._cache.pop(table_id, None)
            stored = last_of(self._from_checkpoint(table_id))
        if stored is None:
            raise RefusedError(NotFound.NO_SUCH_TABLE(id=table_id))
        self.remember(stored)
        return stored

    def at(self, table_id: str, seq: int) -> StoredTable:
        """The table once the command that wrote event `seq` had ended."""
        for step in self._from_checkpoint(table_id, seq):
            if step.table.seq >= seq:
                return step
        raise CorruptTableError(table_id, f"event {seq} is missing")

    def commits(
        self, stored: StoredTable, after: int = 0, page: int = PAGE
    ) -> Iterator[HashedCommit]:
        """The commands that hold the events after `after`, as far as `stored` goes."""
        if after >= stored.table.seq:
            return
        if stored.last and stored.last.first_seq <= after + 1:
            yield stored.last
            return
        for entry in self._reader.entries(stored.table.id, after + 1, page):
            yield _readable(stored.table.id, entry.hashed)
            if entry.hashed.seq >= stored.table.seq:
                return

    def snapshots(self, table_id: str, entries: Iterable[Entry]) -> dict[int, bytes]:
        """Every checkpoint of these entries, which are checked as they are folded."""
        steps = pairwise(self._folded(table_id, None, iter(entries)))
        return {
            step.table.seq: snapshot(step)
            for before, step in steps
            if passes_checkpoint(before.table.seq, step.table.seq)
        }

    def complete_checkpoints(self, stored: StoredTable) -> None:
        """Write any that are still missing, as after this process's own appends."""
        table = stored.table
        if (wanted := checkpoints_by(table.seq)) and self._checkpoints.count(table.id) < wanted:
            self._checkpointed(self._from_checkpoint(table.id))

    def _checkpointed(self, steps: Iterator[StoredTable]) -> StoredTable | None:
        """The last step, with a checkpoint written at each that is due one."""
        before = None
        for step in steps:
            if before and passes_checkpoint(before.table.seq, step.table.seq):
                self._checkpoints.add(step.table.id, step.table.seq, snapshot(step))
            before = step
        return before

    def _from_checkpoint(self, table_id: str, seq: int | None = None) -> Iterator[StoredTable]:
        """Every step from the last checkpoint not past `seq`, or failing one from the start."""
        if start := self._checkpoint(table_id, seq):
            page = PAGE if seq is None else min(PAGE, seq - start.table.seq + 2)
            steps = self._onward(table_id, start, page)
            if next(steps, None):
                yield start
                yield from steps
                return
            self._checkpoints.discard(table_id)
        yield from self._folded(
            table_id, None, self._reader.entries(table_id, 1, min(PAGE, seq or PAGE))
        )

    def _checkpoint(self, table_id: str, seq: int | None) -> StoredTable | None:
        found = self._reader.checkpoint(table_id, seq)
        try:
            return restore(found) if found else None
        except (zlib.error, *DECODING_ERRORS):
            logs.warning("A checkpoint could not be read and was discarded", table=table_id)
            self._checkpoints.discard(table_id)
            return None

    def _onward(self, table_id: str, start: StoredTable, page: int = PAGE) -> Iterator[StoredTable]:
        """`start` and every later step; nothing if the stream no longer holds that history."""
        entries = self._reader.entries(table_id, start.table.seq, page)
        anchor = next(entries, None)
        if anchor and anchor.hashed.hash == start.hash:
            yield start
            yield from self._folded(table_id, start, entries)

    def _folded(
        self, table_id: str, stored: StoredTable | None, entries: Iterator[Entry]
    ) -> Iterator[StoredTable]:
        for entry in yielding(entries):
            try:
                stored = fold_checked(stored, entry)
            except DECODING_ERRORS as error:
                raise _corrupt(table_id, entry.hashed, error) from error
            yield stored


def _last(steps: Iterator[StoredTable]) -> StoredTable | None:
    last = None
    for step in steps:
        last = step
    return last


def _readable(table_id: str, hashed: HashedCommit) -> HashedCommit:
    try:
        _ = hashed.commit
    except DECODING_ERRORS as error:
        raise _corrupt(table_id, hashed, error) from error
    return hashed


def _corrupt(table_id: str, hashed: HashedCommit, error: Exception) -> CorruptTableError:
    # Only the first line: a validation error goes on to quote the event, hidden cards and all.
    problem = str(error).partition("\n")[0]
    return CorruptTableError(table_id, f"entry {hashed.seq} is wrong: {problem}")
