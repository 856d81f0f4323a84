"""The repository of tables, and their checkpoints."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from domain.events import Event
from domain.table.chain import HashedCommit
from domain.table.commands import Command, command_for_event
from domain.table.state import Table
from service import logs
from service.clock import yielding
from service.errors import DECODING_ERRORS, CorruptTableError, NotFound, RefusedError
from service.store.entries import EVENTS, Entry
from service.store.folding import StoredTable, fold_checked, restore, snapshot
from service.store.log import PAGE
from service.store.profile import Roster
from service.store.redis.checkpoints import Checkpoints
from service.store.redis.keys import is_table_id
from service.store.repository import Repository, Step, passes_checkpoint
from service.store.tiered_log import TieredLog


class Tables(Repository[StoredTable, Entry]):
    kind = EVENTS

    def empty(self, id: str) -> StoredTable:
        raise RefusedError(NotFound.NO_SUCH_TABLE(id=id))

    def fold(self, before: StoredTable | None, entry: Entry) -> StoredTable:
        return fold_checked(before, entry)

    def reread(self, state: StoredTable) -> StoredTable:
        return replace(state, roster=Roster())

    def commits(
        self, stored: StoredTable, after: int = 0, page: int = PAGE
    ) -> Iterator[HashedCommit]:
        """Yield the commands that hold the events after `after`, as far as `stored` goes."""
        if after >= stored.table.seq:
            return
        if stored.last and stored.last.first_seq <= after + 1:
            yield stored.last
            return
        for entry in yielding(self._log.read(EVENTS, stored.table.id, after + 1, page)):
            try:
                _ = entry.hashed.commit
            except DECODING_ERRORS as error:
                where = f"entry {entry.hashed.seq}"
                raise CorruptTableError.at(stored.table.id, where, error) from error
            yield entry.hashed
            if entry.hashed.seq >= stored.table.seq:
                return

    def events(self, stored: StoredTable) -> Iterator[Event]:
        return (event for hashed in self.commits(stored) for event in hashed.commit.events)

    def table_at(self, table_id: str, seq: int) -> Table:
        return self.at(table_id, seq).state.table

    def last_command(self, stored: StoredTable) -> Command | None:
        last = next(self.commits(stored, stored.table.seq - 1, page=1))
        return command_for_event(last.commit.events[0])

    def snapshots(self, table_id: str, entries: Iterable[Entry]) -> dict[int, bytes]:
        """Make every checkpoint of these entries, which are checked as they are folded."""
        return {
            step.head.version: snapshot(step.state)
            for before, step in pairwise(self.folded(table_id, None, entries))
            if passes_checkpoint(before.head.version, step.head.version)
        }


@dataclass
class TableCheckpoints:
    redis: Checkpoints
    log: TieredLog

    def latest(self, table_id: str, up_to: int | None) -> Step[StoredTable] | None:
        found = self.redis.latest(table_id, up_to) if is_table_id(table_id) else None
        if found is None and (archive := self.log.archive_of(EVENTS, table_id)):
            found = archive.checkpoint(table_id, up_to)
        try:
            return Step(stored := restore(found), stored.head) if found else None
        except (zlib.error, *DECODING_ERRORS):
            logs.warning("A checkpoint could not be read and was discarded", table=table_id)
            self.discard(table_id)
            return None

    def add(self, table_id: str, step: Step[StoredTable]) -> None:
        self.redis.add(table_id, step.head.version, snapshot(step.state))

    def discard(self, table_id: str) -> None:
        self.redis.discard(table_id)
