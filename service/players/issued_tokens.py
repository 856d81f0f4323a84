"""Recording each use, at a seat, of a token that the operator issued."""

from dataclasses import dataclass

from domain.disputes.events import OperatorLooked
from domain.table.state import Table
from domain.times import stamp
from service import logs
from service.clock import SteadyClock
from service.digests import digest
from service.store.notes import Notes, TableNotes
from service.store.redis.wakeups import Wakeups


@dataclass
class IssuedTokens:
    clock: SteadyClock
    notes: Notes
    wakeups: Wakeups

    def record_look(self, table: Table, seat: int, device: str) -> None:
        """One look a device and seat stands for all that the token is shown from then on."""
        key, is_new = digest("look", device, str(seat)), False

        def look(notes: TableNotes) -> OperatorLooked | None:
            nonlocal is_new
            if is_new := key not in notes.by_idempotency_key:
                return OperatorLooked(at=stamp(self.clock.now()), seq=table.seq, seat=seat, key=key)
            return None

        self.notes.add(table.id, look)
        if is_new:
            logs.warning("A token that the operator issued held a seat", table=table.id, seat=seat)
            self.wakeups.announce(table.id)
