"""The turn clock, and the abandoning of tables that nobody plays."""

from contextlib import suppress

from domain.table import agenda
from domain.table.commands import Abandon, Command, ExtendDeadline
from domain.table.state import STAND_IN
from service.commands.write import Intent, execute
from service.errors import Conflict, RefusedError
from service.projections.schedule import abandon_at
from service.store.folding import StoredTable
from service.wiring import Service
from worker.bots.observation import MOST_MOVES_A_TURN
from worker.turns import move


def enforce(service: Service, stored: StoredTable, now: int, worker_since: int) -> StoredTable:
    """The table after whatever its clocks call for. This worker has been up from `worker_since`."""
    table = stored.table
    if table.closing:
        return stored
    if now >= abandon_at(table, service.settings):
        return _by_table(service, stored, Abandon("idle" if table.to_act else "never_started"))
    deadline = agenda.deadline(table)
    if deadline is None or now < deadline:
        return stored
    # A turn is lost only once the API is known to have been there to take the move.
    api = service.heartbeats.heartbeat("api")
    if api is None or api.last < deadline:
        return stored
    if deadline <= max(api.since, worker_since):
        return _by_table(service, stored, ExtendDeadline())
    return _move_for_latecomers(service, stored, deadline)


def _move_for_latecomers(service: Service, stored: StoredTable, deadline: int) -> StoredTable:
    for _ in range(MOST_MOVES_A_TURN):
        if agenda.deadline(stored.table) != deadline:
            break
        seat = agenda.people_to_act(stored.table)[0]
        moved = move(service, stored, seat, STAND_IN, "clock", on_turn=True)
        if moved is None:
            break
        stored = moved
    return stored


def _by_table(service: Service, stored: StoredTable, command: Command) -> StoredTable:
    """Carry out a command that holds only while the table has not moved."""

    def intend(current: StoredTable) -> Intent:
        if current.hash != stored.hash:
            raise RefusedError(Conflict.TABLE_MOVED())
        return Intent(command, {})

    with suppress(RefusedError):
        return execute(service, stored.table.id, "table", intend)
    return stored
