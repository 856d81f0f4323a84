"""The turn clock, and the abandoning of tables that nobody plays."""

from contextlib import suppress

from domain.table import agenda
from domain.table.commands import Abandon, Command, ExtendDeadline
from domain.table.state import STAND_IN, Table
from service.commands.write import Intent, execute
from service.errors import Conflict, RefusedError
from service.projections.schedule import abandon_at
from service.store.folding import StoredTable
from service.wiring import Service
from worker.bots.observation import MOST_MOVES_A_TURN
from worker.turns import move

# An outage that took this share of a turn restarts its clock. A shorter one is only waited out,
# so that routine restarts cannot keep a long turn going for ever.
SHARE_THAT_RESTARTS = 0.25


def enforce(service: Service, stored: StoredTable, now: int, worker_since: int) -> StoredTable:
    """The table after whatever its clocks call for. This worker has been up from `worker_since`."""
    table = stored.table
    if table.closing:
        return stored
    deadline, limit = agenda.deadline(table), abandon_at(table, service.settings)
    if now < min(limit, deadline or limit):
        return stored
    # Time counts against the players only once the API is known to have been there for them.
    api = service.heartbeats.heartbeat("api")
    if api is None:
        return stored
    now = min(now, api.last)
    if now >= limit + reprieve(service, table, now):
        return _by_table(service, stored, Abandon("idle" if table.to_act else "never_started"))
    if deadline is None or now < deadline:
        return stored
    lost = service.heartbeats.downtime_since(start := agenda.clock_start(table))
    was_down = deadline <= max(api.since, worker_since)
    if was_down or lost >= SHARE_THAT_RESTARTS * (deadline - start):
        return _by_table(service, stored, ExtendDeadline())
    return stored if now < deadline + lost else _move_for_latecomers(service, stored, deadline)


def reprieve(service: Service, table: Table, now: int) -> int:
    """How much longer outages give a table that would have been abandoned by `now`."""
    if table.closing or now < abandon_at(table, service.settings):
        return 0
    start = table.created_at if table.status == "waiting" else table.last_at
    return service.heartbeats.downtime_since(start)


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
