"""Writing every table to an export, one at a time, while play goes on."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from domain.times import stamp
from service.clock import SteadyClock
from service.commands.club_upkeep import ClubUpkeep
from service.errors import DECODING_ERRORS, CorruptStreamError, CorruptTableError, RefusedError
from service.players.profiles import Profiles
from service.store.chat_log import ChatLog
from service.store.chat_message import Messages, with_erasures
from service.store.entries import TableData
from service.store.notes import Notes
from service.store.pairing import Pairing
from service.store.redis.keyring import Keyring
from service.store.tables import Tables
from service.store.tiered_log import TieredLog
from service.transfer.lines import DatabaseLine, Header, StreamLine, TableLine, Trailer, encode_line
from service.transfer.validation import validated

if TYPE_CHECKING:
    from service.store.sql.store import SqlStore

_PAGE = 500


@dataclass
class Exporter:
    clock: SteadyClock
    database: Pairing
    log: TieredLog
    tables: Tables
    notes: Notes
    keyring: Keyring
    chat_log: ChatLog
    profiles: Profiles
    club_upkeep: ClubUpkeep

    def export(
        self, ids: list[str], write: Callable[[bytes], object]
    ) -> Iterator[str | CorruptTableError | CorruptStreamError]:
        """Write the export, yielding each table's id, and why anything was left out."""
        sql = self.database.checked()
        header = Header(
            version=3 if sql else 1,
            at=stamp(self.clock.now()),
            expected_tables=len(ids),
            public_keys=self.keyring.published(),
            naming_key=self.keyring.existing_naming_key(),
        )
        write(encode_line(header))
        queue, known, left_out = [*ids], {*ids}, []
        deleted: list[str] = []
        # These come first, so that no tournament has counted a result that the export lacks.
        others, damaged = (yield from self._export_streams(write)) if sql else (0, ())
        # Results come next, to keep the log's order, and players last, so that none is missed.
        for line in _results(sql, known) if sql else ():
            write(encode_line(line))
            others += 1
        for table_id in queue:
            try:
                data = self.log.whole(table_id)
                chat = self.chat_log.read(validated(self.tables, self.notes, data).table)
                write(_line_for(data, with_erasures(chat, self.profiles.of)))
            except CorruptTableError as corruption:
                left_out.append(table_id)
                yield corruption
                continue
            except RefusedError:
                deleted.append(table_id)
                continue
            # A rematch that was opened after the ids were listed must be exported too.
            rematch = self.notes.of(table_id, data.notes).rematch
            if rematch and rematch not in known and self.log.first_existing([rematch]):
                known.add(rematch)
                queue.append(rematch)
            yield table_id
        # An import logs a table's results only if it finds the table, or that it was deleted.
        if sql and deleted:
            since = {id: private for id, private in sql.archive.deleted().items() if id in deleted}
            for line in _deleted_tables(sql, since):
                write(encode_line(line))
                others += 1
        for profile in sql.players.every() if sql else ():
            write(encode_line(DatabaseLine(player=profile)))
            others += 1
        exported = len(queue) - len(left_out) - len(deleted)
        end = Trailer(others=others, tables=exported, left_out=left_out, streams_left_out=damaged)
        write(encode_line(end))

    def _export_streams(
        self, write: Callable[[bytes], object]
    ) -> Generator[CorruptStreamError, None, tuple[int, tuple[tuple[str, str], ...]]]:
        """Return how many clubs and tournaments were written, and which were left out."""
        written, damaged = 0, []
        for kind, repository in self.club_upkeep.repositories.items():
            for id in repository.ids():
                try:
                    state = repository.state_after(id, entries := list(repository.entries(id)))
                except CorruptStreamError as damage:
                    damaged.append((kind, id))
                    yield damage
                    continue
                texts = [repository.redacted(state, each.json).decode() for each in entries]
                write(encode_line(StreamLine(stream=kind, id=id, entries=texts)))
                written += 1
        return written, (*damaged,)


def _results(sql: "SqlStore", table_ids: set[str]) -> Iterator[DatabaseLine]:
    deleted = sql.archive.deleted()
    for row in sql.results.rows():
        if row.table_id in table_ids or row.table_id in deleted:
            yield DatabaseLine(result=row)
    yield from _deleted_tables(sql, deleted)


def _deleted_tables(sql: "SqlStore", was_private: dict[str, bool]) -> Iterator[DatabaseLine]:
    ids = sorted(was_private)
    for start in range(0, len(ids), _PAGE):
        figures = sql.statistics.of_tables(page := ids[start : start + _PAGE])
        for id in page:
            yield DatabaseLine(deleted=id, was_private=was_private[id], figures=(*figures[id],))


def _line_for(data: TableData, chat: Messages) -> bytes:
    try:
        return encode_line(TableLine.of(data, chat))
    except DECODING_ERRORS as error:
        raise CorruptTableError(data.table_id, "its entries are malformed") from error
