"""Taking an erased or banned player out of its live tables, so that nobody waits for it."""

from contextlib import suppress
from dataclasses import dataclass

from domain.table.commands import Command, DeclineSeat, Hold, Leave
from domain.table.seating import seat_of_player
from domain.table.state import Table
from service.commands.write import Intent, TableWriter
from service.errors import CorruptTableError, NotFound, RefusedError, Unavailable, or_raise
from service.players.profiles import Profiles
from service.queries.facets import own_tables
from service.store.folding import StoredTable
from service.store.profile import Profile
from service.store.redis.indexes import Indexes

PAGE = 200


@dataclass
class ShutOutSeats:
    """A change is published before the listing is read, and a table is listed before its players
    are read. So however the two race, one of them finds the other.
    """

    indexes: Indexes
    profiles: Profiles
    writer: TableWriter

    def vacate_all_of(self, player: str) -> None:
        facets, below = [own_tables(player, "live"), own_tables(player, "invited")], "~"
        while positions := self.indexes.newest(facets, below, PAGE):
            for below in positions:
                with suppress(CorruptTableError):
                    self._vacate(below.partition("-")[2], player)

    def vacate_at(self, table: Table) -> None:
        awaited = (seat.player or seat.reserved for seat in table.seats if not seat.left)
        if not table.closing and (players := list(filter(None, awaited))):
            for profile in self.profiles.copies.read(players).values():
                if _way_out(table, profile):
                    self._vacate(table.id, profile.id)

    def _vacate(self, table_id: str, player: str) -> None:
        def intend(stored: StoredTable) -> Intent:
            # The profile is read afresh, since a ban may have been lifted meanwhile.
            profile = self.profiles.copies.read([player]).get(player)
            command = _way_out(stored.table, profile) if profile else None
            return Intent(or_raise(command or NotFound.NO_SUCH_PLAYER(id=player)))

        try:
            while True:  # A reserved seat that is freed is kept again, and so is then declined.
                self.writer.execute(table_id, "table", intend)
        except RefusedError as refused:
            if refused.refusal.rule is Unavailable.TABLE_BUSY:
                raise


def _way_out(table: Table, profile: Profile) -> Command | None:
    """A ban may be lifted, so a banned player's seat in play is only held."""
    is_erased, number = profile.name is None, seat_of_player(table, profile.id)
    if number is None or not (is_erased or profile.banned):
        return None
    if table.seats[number].is_free:
        # A match's seat stays kept, since a ban may be lifted before check-in ends.
        return None if table.charter.tournament else DeclineSeat(number)
    if is_erased or table.status == "waiting":
        return Leave(number)
    return None if table.seats[number].bot else Hold(number)
