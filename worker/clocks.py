"""The turn clock, and the abandoning of tables that nobody plays."""

from contextlib import suppress

from domain.table import agenda
from domain.table.commands import Abandon, Command, ExtendDeadline
from domain.table.state import STAND_IN
from service.core import Service
from service.errors import Conflict, RefusedError
from service.folding import Loaded
from service.projections import abandon_at
from service.writing import Intent, execute
from worker.bots.sight import MOST_MOVES_A_TURN
from worker.turns import move


def enforce(service: Service, loaded: Loaded, now: int, worker_since: int) -> Loaded:
    """The table after whatever its clocks call for. This worker has been up from `worker_since`."""
    table = loaded.table
    if table.closing:
        return loaded
    if now >= abandon_at(table, service.settings):
        return _by_table(service, loaded, Abandon("idle" if table.to_act else "never_started"))
    deadline = agenda.deadline(table)
    if deadline is None or now < deadline:
        return loaded
    # A turn is lost only once the API is known to have been there to take the move.
    api = service.vitals.pulse("api")
    if api is None or api.last < deadline:
        return loaded
    if deadline <= max(api.since, worker_since):
        return _by_table(service, loaded, ExtendDeadline())
    return _move_for_latecomers(service, loaded, deadline)


def _move_for_latecomers(service: Service, loaded: Loaded, deadline: int) -> Loaded:
    for _ in range(MOST_MOVES_A_TURN):
        if agenda.deadline(loaded.table) != deadline:
            break
        seat = agenda.people_to_act(loaded.table)[0]
        moved = move(service, loaded, seat, STAND_IN, "clock", on_turn=True)
        if moved is None:
            break
        loaded = moved
    return loaded


def _by_table(service: Service, loaded: Loaded, command: Command) -> Loaded:
    """Carry out a command that holds only while the table has not moved."""

    def intend(current: Loaded) -> Intent:
        if current.hash != loaded.hash:
            raise RefusedError(Conflict.TABLE_MOVED())
        return Intent(command, {})

    with suppress(RefusedError):
        return execute(service, loaded.table.id, "table", intend)
    return loaded
