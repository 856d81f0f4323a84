"""The turn clock, and the abandoning of tables that nobody plays."""

from contextlib import suppress
from dataclasses import dataclass

from domain.table import agenda
from domain.table.commands import Abandon, Command, ExtendDeadline
from domain.table.state import STAND_IN, Table
from service.commands.write import Intent, TableWriter
from service.errors import Conflict, RefusedError
from service.projections.tables import abandon_at
from service.settings import Settings
from service.store.folding import StoredTable
from service.store.redis.heartbeats import Heartbeats
from worker.bots.observation import MOST_MOVES_A_TURN
from worker.turns import Turns

# An outage that took this share of a turn restarts its clock. A shorter one is only waited out,
# so that routine restarts cannot keep a long turn going for ever.
SHARE_THAT_RESTARTS = 0.25


@dataclass
class Clocks:
    settings: Settings
    heartbeats: Heartbeats
    writer: TableWriter
    turns: Turns

    def enforce(self, stored: StoredTable, now: int, worker_since: int) -> StoredTable:
        """Do what the table's clocks call for. This worker has been up from `worker_since`."""
        table = stored.table
        if table.closing:
            return stored
        deadline, limit = agenda.deadline(table), abandon_at(table, self.settings)
        if now < min(limit, deadline or limit):
            return stored
        # Time counts against the players only once the API is known to have been there for them.
        api = self.heartbeats.heartbeat("api")
        if api is None:
            return stored
        now = min(now, api.last)
        if now >= limit + self.downtime(table, now):
            return self._by_table(stored, Abandon("idle" if table.to_act else "never_started"))
        if deadline is None or now < deadline:
            return stored
        lost = self.heartbeats.downtime_since(start := agenda.clock_start(table))
        was_down = deadline <= max(api.since, worker_since)
        if was_down or lost >= SHARE_THAT_RESTARTS * (deadline - start):
            return self._by_table(stored, ExtendDeadline())
        return stored if now < deadline + lost else self._move_for_late_seats(stored, deadline)

    def downtime(self, table: Table, now: int) -> int:
        """Return the extra time that outages give a table that is due to be abandoned."""
        if table.closing or now < abandon_at(table, self.settings):
            return 0
        start = table.created_at if table.status == "waiting" else table.last_at
        return self.heartbeats.downtime_since(start)

    def _move_for_late_seats(self, stored: StoredTable, deadline: int) -> StoredTable:
        for _ in range(MOST_MOVES_A_TURN):
            if agenda.deadline(stored.table) != deadline:
                break
            seat = agenda.people_to_act(stored.table)[0]
            moved = self.turns.move(stored, seat, STAND_IN, "clock", on_turn=True)
            if moved is None:
                break
            stored = moved
        return stored

    def _by_table(self, stored: StoredTable, command: Command) -> StoredTable:
        """Carry out a command that holds only while the table has not moved."""

        def intend(current: StoredTable) -> Intent:
            if current.hash != stored.hash:
                raise RefusedError(Conflict.TABLE_MOVED())
            return Intent(command)

        with suppress(RefusedError):
            return self.writer.execute(stored.table.id, "table", intend)
        return stored
