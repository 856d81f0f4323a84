"""Bringing tables in from an export. Nothing that is already here is ever overwritten."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from domain.times import moment
from service.clock import SteadyClock
from service.commands.players import Accounts
from service.commands.write import TableWriter
from service.errors import CorruptTableError, TableDeletedError
from service.players.profiles import Profiles
from service.players.revocations import merged
from service.projections.archiving import Archiver
from service.projections.tables import TableProjection
from service.store.chat_log import ChatLog
from service.store.chat_message import Messages, missing_from, with_erasures
from service.store.entries import EVENTS, TableData
from service.store.folding import StoredTable
from service.store.log import AppendOptions, Head, JsonEntry
from service.store.notes import NOTES, Notes
from service.store.pairing import Pairing
from service.store.redis import keys
from service.store.redis.connection import RedisClient
from service.store.redis.heartbeats import Heartbeats
from service.store.redis.keyring import Keyring
from service.store.repository import MOST_ATTEMPTS, Step
from service.store.tables import Tables
from service.store.tiered_log import TieredLog
from service.transfer.lines import DatabaseLine, ExportedTable, Header
from service.transfer.validation import validated

Outcome = Literal["added", "extended", "unchanged", "ahead"]


@dataclass(frozen=True)
class Refused:
    problem: str


@dataclass
class LiveTables:
    """What to do with the tables that an export holds unfinished, and which they were."""

    # With neither, one that is not here already is left out.
    abandons: bool = False
    keeps: bool = False
    left_out: list[str] = field(default_factory=list)
    # Those that the import wrote to, and those that were live here with nothing to add.
    written: list[str] = field(default_factory=list)
    untouched: list[str] = field(default_factory=list)


@dataclass
class Importer:
    redis_client: RedisClient
    database: Pairing
    log: TieredLog
    tables: Tables
    notes: Notes
    keyring: Keyring
    writer: TableWriter
    accounts: Accounts
    derived: TableProjection
    archiver: Archiver
    chat_log: ChatLog
    profiles: Profiles
    clock: SteadyClock
    heartbeats: Heartbeats

    def adopt_keys(self, header: Header) -> bool:
        """Return False if this server already names its tables with another key, which stays."""
        for key in header.public_keys:
            self.keyring.publish(key)
        if header.naming_key is None:
            return True
        return self.keyring.naming_key(bytes.fromhex(header.naming_key)).hex() == header.naming_key

    def stop_clocks(self, header: Header, live: LiveTables) -> None:
        """Nobody could sit or move since the export, so that time counts against nobody."""
        if live.keeps:
            self.heartbeats.note_outage(moment(header.at), self.clock.now())

    def import_database_line(self, line: DatabaseLine) -> None:
        sql, incoming = self.database.required(), line.player
        if line.result:
            sql.results.add_row(line.result)
        if line.deleted and not self.log.first_existing([line.deleted]):
            if line.figures:
                sql.statistics.restore(line.deleted, line.figures)
            sql.archive.delete(line.deleted, was_private=line.was_private)
        if incoming:
            self.accounts.change(incoming.id, partial(merged, incoming))

    def check(self, incoming: TableData, live: LiveTables) -> StoredTable | Refused:
        """Fold the table, writing nothing. `merge` compares it with one that is here."""
        table_id, shard = incoming.table_id, keys.shard_of(incoming.table_id)
        if shard not in self.redis_client.shards:
            needed = int(shard, 16) + 1
            return Refused(
                f"Table {table_id} is on a shard that no worker here would read. Set"
                f" TAPETE_SHARDS to {needed} or more, for the server and for this command, and"
                " import again"
            )
        try:
            stored = validated(self.tables, self.notes, incoming)
        except CorruptTableError as corruption:
            return Refused(f"Table {table_id} fails its checks: {corruption.problem}")
        if self.log.first_existing([table_id]):
            return stored
        return self._objection_to(stored, live, is_new=True) or stored

    def import_checked(
        self, incoming: TableData, stored: StoredTable, live: LiveTables
    ) -> Outcome | Refused:
        outcome, table_id = self.merge(incoming, stored, live), incoming.table_id
        # Archive it at once, so that a large import does not fill Redis.
        if self.database.checked() and self.log.redis.exists(EVENTS, table_id):
            try:
                self.archiver.archive_table(table_id)
            except CorruptTableError as corruption:
                return _unreadable_here(corruption)
        return outcome

    def import_chat(self, incoming: ExportedTable, so_far: Outcome | Refused) -> Outcome | Refused:
        """Add the messages that are missing here, and return what has then become of the table."""
        if not incoming.chat or isinstance(so_far, Refused):
            return so_far
        chat = with_erasures(incoming.chat, self.profiles.of)
        added: Messages = ()

        def decide(here: Messages) -> Messages:
            nonlocal added
            return (added := missing_from(here, of=chat))

        try:
            self.chat_log.extend(incoming.table_id, decide)
        except TableDeletedError:
            return "ahead"
        except CorruptTableError as corruption:
            return _unreadable_here(corruption)
        return "extended" if added and so_far == "unchanged" else so_far

    def merge(
        self, incoming: TableData, stored: StoredTable, live: LiveTables
    ) -> Outcome | Refused:
        try:
            sql = self.database.checked()
            if sql and (head := sql.archive.head(incoming.table_id)):
                return self._merge_with_ended(incoming, stored.hash == head)
            return self._merge_in_redis(incoming, stored, live)
        except TableDeletedError:
            return "ahead"
        except CorruptTableError as corruption:
            return _unreadable_here(corruption)

    def _objection_to(
        self, stored: StoredTable, live: LiveTables, *, is_new: bool
    ) -> Refused | None:
        """Say why a live table's events may not be written, if there is a reason."""
        table, sql = stored.table, self.database.checked()
        if table.closing:
            return None
        if sql and sql.results.of_table(table.id):
            return Refused(
                f"Table {table.id} is live, but this server has logged a result for it, so it is"
                " left out. Import the export that holds its end"
            )
        if is_new and not (live.abandons or live.keeps):
            live.left_out.append(table.id)
            return Refused(f"Table {table.id} is live, and is left out")
        return None

    def _merge_with_ended(self, incoming: TableData, is_whole: bool) -> Outcome | Refused:
        """The database knows how this table ended, so only notes can be added, or damage mended."""
        table_id, archive = incoming.table_id, self.database.required().archive
        try:
            entries = list(archive.read(EVENTS, table_id))
            self.tables.snapshots(table_id, entries)
        except CorruptTableError:
            if not is_whole:
                raise
            archive.rewrite(incoming, self.tables.snapshots(table_id, incoming.entries))
            entries = []
        here = TableData(table_id, entries, self.log.whole(table_id).notes)
        if seq := _first_different_event(here, incoming):
            return _different_history(table_id, seq)
        if clash := _first_different_note(here, incoming):
            return _different_notes(table_id, clash)
        for number, note in enumerate(incoming.notes[len(here.notes) :], len(here.notes) + 1):
            after = JsonEntry(number - 1, incoming.notes[number - 2]).head if number > 1 else Head()
            entry = JsonEntry(number, note)
            if not self.log.append(NOTES, table_id, after, entry, AppendOptions()):
                return Refused(f"Table {table_id} kept changing here. Import again")
        return _outcome(here, incoming)

    def _merge_in_redis(
        self, incoming: TableData, stored: StoredTable, live: LiveTables
    ) -> Outcome | Refused:
        table_id = incoming.table_id
        for _ in range(MOST_ATTEMPTS):
            here = self.log.whole(table_id)
            if seq := _first_different_event(here, incoming):
                return _different_history(table_id, seq)
            clash = _first_different_note(here, incoming)
            entries = incoming.entries[len(here.entries) :]
            if entries and (refused := self._objection_to(stored, live, is_new=not here.entries)):
                return refused
            notes = () if clash else incoming.notes[len(here.notes) :]
            # A table may have been signed with a key that was new after the header was written.
            for key in stored.secrets.signers:
                self.keyring.publish(key)
            # Workers are notified, so the table is attended to even if this process dies here.
            notifies = not stored.table.closing or bool(notes)
            revives = bool(entries) and not stored.table.closing
            if revives and live.abandons:
                # It closes in the same write, so that there is no moment when anyone could move.
                entries = [*entries, self.writer.abandoning_entry(stored)]
            adds = bool(entries or notes)
            if adds and not self.log.redis.restore(here, entries, notes, notifies=notifies):
                continue
            if revives:
                live.written.append(table_id)
            self.tables.remember(table_id, Step(stored, stored.head))
            self.derived.derive(table_id)
            if not (revives or stored.table.closing or self.tables.load(table_id).table.closing):
                live.untouched.append(table_id)
            return _different_notes(table_id, clash) if clash else _outcome(here, incoming)
        return Refused(f"Table {table_id} kept changing here. Import again")


def _unreadable_here(corruption: CorruptTableError) -> Refused:
    return Refused(
        f"Table {corruption.table_id} is already here, and is left as it is, but cannot be read:"
        f" {corruption.problem}"
    )


def _different_history(table_id: str, seq: int) -> Refused:
    return Refused(
        f"Table {table_id} has a different history here, from event {seq}, and is left as it is"
    )


def _different_notes(table_id: str, number: int) -> Refused:
    return Refused(
        f"Table {table_id} has all its events, but its notes here differ from note {number} on,"
        " and are left as they are"
    )


def _first_different_event(here: TableData, incoming: TableData) -> int | None:
    for ours, theirs in zip(here.entries, incoming.entries, strict=False):
        if ours.head != theirs.head or EVENTS.to_fields(ours) != EVENTS.to_fields(theirs):
            return theirs.hashed.first_seq
    return None


def _first_different_note(here: TableData, incoming: TableData) -> int | None:
    pairs = enumerate(zip(here.notes, incoming.notes, strict=False), start=1)
    return next((number for number, (ours, theirs) in pairs if ours != theirs), None)


def _outcome(here: TableData, incoming: TableData) -> Outcome:
    gains = (len(incoming.entries) - len(here.entries), len(incoming.notes) - len(here.notes))
    if max(gains) > 0:
        return "extended" if here.entries else "added"
    return "ahead" if min(gains) < 0 else "unchanged"
