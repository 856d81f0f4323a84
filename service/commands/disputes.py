"""Deciding a dispute's commands, and carrying out at a live table what they call for."""

from contextlib import suppress
from dataclasses import dataclass

from domain.disputes.commands import Command
from domain.disputes.decide import decide
from domain.disputes.effects import pending_commands
from domain.disputes.events import Note
from domain.disputes.state import Docket
from domain.table.state import Table
from domain.times import stamp
from service.clock import SteadyClock
from service.commands.write import TableWriter
from service.errors import CommandRefusedError, Invalid, RefusedError, or_raise
from service.settings import Settings
from service.store.folding import StoredTable
from service.store.notes import Notes, TableNotes
from service.store.redis.wakeups import Wakeups


@dataclass
class Arbitration:
    settings: Settings
    clock: SteadyClock
    notes: Notes
    wakeups: Wakeups
    writer: TableWriter

    def execute(self, table: Table, command: Command, key: str | None = None) -> TableNotes:
        """A command that is repeated with its idempotency key writes nothing."""

        def note_for(notes: TableNotes) -> Note | None:
            if key and (earlier := notes.by_idempotency_key.get(key)):
                fields = dict(earlier)
                if not isinstance(earlier, type(command)) or fields | dict(command) != fields:
                    raise RefusedError(Invalid.KEY_REUSED())
                return None
            at, limit = stamp(self.clock.now()), self.settings.max_disputes
            event = or_raise(decide(notes, command, table, at, limit))
            return event.model_copy(update={"key": key}) if event else None

        notes = self.notes.add(table.id, note_for)
        # A repeat announces too, since the first try may have died before it could.
        self.wakeups.announce(table.id)
        return notes

    def carry_out(self, stored: StoredTable, docket: Docket) -> StoredTable:
        """A new note brings a worker here too, so a process may die before it gets this far."""
        pause_ms = round(self.settings.pause_seconds * 1000)
        for command in pending_commands(stored.table, docket, self.clock.now(), pause_ms):
            with suppress(CommandRefusedError):  # Another process was first, or the game has ended.
                stored = self.writer.by_table(stored.table.id, command)
        return stored
