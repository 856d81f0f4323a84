"""When a table next needs a worker."""

from collections.abc import Sequence

from domain.table import agenda
from domain.table.state import Table
from service.settings import Settings
from service.store import notes
from service.store.notes import FindingAttached, Note


def abandon_at(table: Table, settings: Settings) -> int:
    if table.status == "waiting":
        return table.created_at + round(settings.waiting_seconds * 1000)
    return table.last_at + round(settings.idle_seconds * 1000)


def due_times(
    table: Table, written: Sequence[Note], settings: Settings, reprieve: int = 0
) -> list[int]:
    """Every moment at which the table needs a worker, if nothing else happens first."""
    times = [table.last_at] if notes.unanswered(written, FindingAttached) else []
    if table.closing:
        return times
    times.append(abandon_at(table, settings) + reprieve)
    if (deadline := agenda.deadline(table)) is not None:
        times.append(deadline)
    if agenda.bot_on_turn(table) is not None:
        times.append(agenda.bot_ready_at(table))
    if agenda.bots_with_asides(table):
        times.append(table.last_at)
    return times
