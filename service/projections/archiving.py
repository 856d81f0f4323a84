"""Moving ended tables from Redis to the database. Any step may die, or run twice.

A table is copied as soon as it ends, with its result. When its time in Redis is up, the copy is
read back and checked, and Redis's is deleted unless a note or a message has come meanwhile.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from pydantic import ValidationError

from domain.disputes.effects import corrected
from domain.disputes.state import Docket
from domain.table.chain import GENESIS, HashedCommit
from domain.table.figures import figures_by_seat
from domain.table.state import Table
from domain.table.view import Summary, summary
from domain.times import moment
from service import logs
from service.clock import SteadyClock, yielding
from service.errors import DECODING_ERRORS, CorruptTableError, RefusedError, TableDeletedError
from service.queries.facets import facets_of, position_of
from service.queries.results import results_of
from service.settings import DAY, Settings
from service.store.chat_message import missing_from
from service.store.entries import EVENTS, EndedTable, FiguresRow, TableData
from service.store.folding import StoredTable
from service.store.notes import NOTES, Notes, TableNotes
from service.store.pairing import Pairing
from service.store.redis.archiving import Archiving
from service.store.redis.bot_tables import BotTables
from service.store.redis.chat import ChatStore
from service.store.redis.checkpoints import Checkpoints
from service.store.redis.indexes import Indexes
from service.store.repository import checkpoints_by, until_done
from service.store.tables import Tables
from service.store.tiered_log import TieredLog

# How soon a table is looked at again when what was due has been handed on, and may be lost.
RETRY_MS = 3000
BATCH = 100


@dataclass
class Archiver:
    settings: Settings
    clock: SteadyClock
    database: Pairing
    log: TieredLog
    tables: Tables
    notes: Notes
    checkpoints: Checkpoints
    indexes: Indexes
    bot_tables: BotTables
    archiving: Archiving
    chat_store: ChatStore

    def archive_table(self, table_id: str) -> None:
        try:
            self._archive(table_id)
        except TableDeletedError:
            self.remove_from_redis(table_id, None)

    def _archive(self, table_id: str, *, at_once: bool = False) -> None:
        archive = self.database.required().archive
        if not self.log.redis.exists(EVENTS, table_id):
            if archive.head(table_id) is None:
                raise CorruptTableError(table_id, "its stream is missing")
            self.remove_from_redis(table_id, ("", 0, 0))
            return
        stored = self.tables.load(table_id)
        if not stored.table.closing:  # Redis may have gone back to before the end.
            self.archiving.unschedule(table_id)
            return
        data = self.log.whole(table_id)
        if data.entries[-1].hashed.hash != stored.hash:
            return
        notes = self.notes.of(table_id, data.notes)
        snapshots = self.checkpoints.by_seq(table_id) if checkpoints_by(stored.table.seq) else {}
        history = () if self._is_counted(stored.table) else [e.hashed for e in data.entries]
        if not archive.add(data, ended_table(stored, notes, None, history), snapshots):
            raise CorruptTableError(table_id, "the database has another history for it")
        if chat := self.chat_store.read(table_id) or ():
            self.database.required().chat.extend(table_id, partial(missing_from, of=chat))
        leaves_at = stored.table.last_at + round(self.settings.archive_after_seconds * 1000)
        if notes.awaiting_finding:
            leaves_at = max(leaves_at, self.clock.now() + RETRY_MS)
        if self.clock.now() < leaves_at and not at_once:
            self.archiving.schedule(table_id, leaves_at)
            # A note that came while this ran found the table due already, and left it so.
            if self.notes.load(table_id).count != notes.count:
                self.archiving.schedule(table_id, 0)
        else:
            self._move(stored, data, snapshots, len(chat))

    def _is_counted(self, table: Table) -> bool:
        statistics = self.database.required().statistics
        return not _has_players(table) or bool(statistics.of_tables([table.id]))

    def _move(
        self, stored: StoredTable, data: TableData, snapshots: dict[int, bytes], messages: int
    ) -> None:
        table_id, archive = data.table_id, self.database.required().archive
        _check_chain(data, stored.secret)
        if not self._is_copied(data):
            archive.rewrite(data, snapshots)
            if not self._is_copied(data):
                raise CorruptTableError(
                    table_id, "the database does not give back what it was given"
                )
        position = position_of(summary(stored.table))
        self.archiving.remove(table_id, position, (stored.hash, len(data.notes), messages))

    def refile(self, table_id: str) -> TableNotes:
        """Bring what the database derives from an archived table up to date with its notes."""
        notes, stored = self.notes.load(table_id), self.tables.load(table_id)
        due = self.clock.now() + RETRY_MS if notes.awaiting_finding else None
        ended = ended_table(stored, notes, due, self.tables.commits(stored))
        self.database.required().archive.refile(ended, notes.count)
        return notes

    def remove_from_redis(self, table_id: str, expected: tuple[str, int, int] | None) -> None:
        """The table may be unreadable or gone, so its place in the list is taken from the list."""
        position, (listed,) = "", self.indexes.summaries([table_id])
        with suppress(ValidationError):
            position = position_of(Summary.model_validate_json(listed or ""))
        self.archiving.remove(table_id, position, expected)
        self.bot_tables.remove(table_id)

    def _is_copied(self, data: TableData) -> bool:
        archive = self.database.required().archive
        with suppress(CorruptTableError):
            notes = [each.json for each in archive.read(NOTES, data.table_id)]
            entries = list(yielding(archive.read(EVENTS, data.table_id)))
            return notes[: len(data.notes)] == list(data.notes) and entries == list(data.entries)
        return False

    def delete_ended(self, table_id: str, is_wanted: Callable[[], object] = lambda: True) -> None:
        """Delete a table once the results log has every ruling, even one that races with this."""
        archive = self.database.required().archive

        def attempt(_: int) -> bool | None:
            notes_read = None
            with suppress(CorruptTableError):
                # The table leaves Redis first, so that a later note can only go to the database.
                self._archive(table_id, at_once=True)
                if (last := self.log.redis.last(EVENTS, table_id)) is None:
                    notes_read = self.refile(table_id).count
                elif last.head.is_final:
                    return None
            if not is_wanted():
                return False
            # If this dies half way, the archiver clears what Redis still has.
            self.archiving.schedule(table_id, self.clock.now() + 1000)
            return archive.delete(table_id, notes_read) or None

        if until_done(attempt):
            self.remove_from_redis(table_id, None)
            logs.info("A table was deleted", table=table_id)

    def delete_expired(self) -> None:
        if self.settings.keep_days is None:
            return
        before = self.clock.now() - round(self.settings.keep_days * DAY * 1000)
        archive, has_webhook = self.database.required().archive, bool(self.settings.webhook_url)
        expired = partial(archive.expired, before, BATCH, delivered_only=has_webhook)
        for table_id in expired():
            # It is asked again, since Redis may have held a dispute or a ruling that was news.
            with suppress(RefusedError):  # Another process has deleted it.
                self.delete_ended(table_id, partial(expired, only=table_id))

    def last_moment(self, table_id: str) -> int:
        """Return the time of the last event, which orders tables in the results log."""
        with suppress(CorruptTableError):
            if last := self.log.redis.last(EVENTS, table_id):
                return last.hashed.at
        return 0


def ended_table(
    stored: StoredTable, notes: Docket, due: int | None, history: Iterable[HashedCommit] = ()
) -> EndedTable:
    """`history` is read only if a player sat at the table."""
    table = stored.table
    listed = corrected(summary(table), table, notes)
    return EndedTable(
        id=table.id,
        created_at=table.created_at,
        ended_at=table.last_at,
        hash=stored.hash,
        is_listed=table.charter.listed,
        summary=listed.model_dump_json(),
        facets=facets_of(listed, is_listed=table.charter.listed),
        is_rated=table.charter.rated,
        results=[each.to_log() for each in results_of(table, notes)],
        disputed_at=next((moment(each.at) for each in notes.awaiting_ruling), None),
        due=due,
        winners=listed.winners,
        has_players=_has_players(table),
        figures=_figures(table, history, listed.winners) if _has_players(table) else (),
    )


def _has_players(table: Table) -> bool:
    return any(seat.player for seat in table.seats)


def _figures(
    table: Table, history: Iterable[HashedCommit], winners: Collection[int]
) -> list[FiguresRow]:
    """Damage before the last checkpoint is only logged, so that it holds up no result."""
    game, listed = table.charter.game, table.charter.listed
    try:
        seats = figures_by_seat(yielding(each.commit for each in history), winners)
        return [
            FiguresRow(
                player_id=seat.player, side=side, game=game, listed=listed, **figures._asdict()
            )
            for seat, side, figures in seats
            if seat.player
        ]
    except (CorruptTableError, *DECODING_ERRORS) as error:
        logs.fault("A table's history could not be counted", error, table=table.id)
        return []


def _check_chain(data: TableData, secret: bytes) -> None:
    previous = GENESIS
    for entry in yielding(data.entries):
        with suppress(*DECODING_ERRORS):
            if entry.hashed.expected_hashes(previous, secret) == list(entry.hashed.hashes):
                previous = entry.hashed.hash
                continue
        raise CorruptTableError(data.table_id, f"entry {entry.hashed.seq} has the wrong hashes")
