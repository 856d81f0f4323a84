"""Carrying out at a live table what its disputes and rulings call for.

The note is written first, and brings a worker to the table, so a process may die in between.
"""

from collections.abc import Sequence
from contextlib import suppress

from domain.table.commands import ApplyRemedy, Arbitration, PauseClock, ResumeClock
from domain.table.state import Table
from service.commands.write import Intent, execute
from service.errors import CommandRefusedError
from service.store.folding import StoredTable
from service.store.notes import DisputeRuled, Note, of_kind, unanswered
from service.wiring import Service


def carry_out(service: Service, stored: StoredTable, notes: Sequence[Note]) -> StoredTable:
    for command in _called_for(service, stored.table, notes):
        with suppress(CommandRefusedError):  # Another process was first, or the game has ended.
            stored = _by_table(service, stored.table.id, command)
    return stored


def _called_for(service: Service, table: Table, notes: Sequence[Note]) -> Sequence[Arbitration]:
    if table.closing or not notes:
        return []
    rulings, now = of_kind(DisputeRuled, notes), max(service.now(), table.last_at)
    if remedies := [ApplyRemedy(each.dispute, each.remedy.side) for each in rulings if each.remedy]:
        return remedies[:1]
    ends = {each.dispute: each.until for each in table.pauses}
    until = now + round(service.settings.pause_seconds * 1000)
    pausing = (each for each in unanswered(notes, DisputeRuled) if each.pause)
    return [
        *(ResumeClock(each.dispute) for each in rulings if ends.get(each.dispute, 0) > now),
        *(
            PauseClock(each.seat, each.dispute, until)
            for each in pausing
            if table.charter.turn_ms and each.dispute not in ends
        ),
    ]


def _by_table(service: Service, table_id: str, command: Arbitration) -> StoredTable:
    return execute(service, table_id, "table", lambda _: Intent(command, {}))
