"""How much each client has asked for lately, counted where all processes can see it."""

from service.errors import OUTAGES
from service.store import keys
from service.store.connection import Database, Script

_METER = Script("meter")


class Meters:
    def __init__(self, database: Database) -> None:
        self._database = database

    def charge(self, name: str, cost: int, limit: int, window_ms: int) -> int:
        """0 if it was allowed, or else the milliseconds until the window ends."""
        try:
            return int(self._database.run(_METER, [keys.meter(name)], cost, limit, window_ms))
        except OUTAGES:
            if self._database.is_cluster:
                return 0  # The meter's node is down, but the table's may well be up.
            raise
