"""What a caller may do at a table before it starts, and whom the table waits for."""

from contextlib import suppress
from dataclasses import dataclass

from domain.table.lobby import Lobby
from domain.table.seating import has_fixed_seats
from service.errors import CorruptTableError, DatabaseError, RefusedError
from service.players.callers import Caller
from service.players.lobby_policy import LobbyPolicy
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.players.tokens import table_token
from service.store.folding import StoredTable
from service.store.tables import Tables


@dataclass
class Lobbies:
    tables: Tables
    profiles: Profiles
    policy: Policy
    lobby_policy: LobbyPolicy

    def of(self, caller: Caller, table_id: str) -> Lobby:
        access = self.policy.access(table_id, caller)
        stored, table = access.stored, access.stored.table
        may_invite = table.charter.private and access.may_invite
        return Lobby(
            invitation=table_token(stored, "invitation") if may_invite else None,
            may=self.lobby_policy.powers(access) if table.status == "waiting" else (),
            kept_seat=access.kept_seat,
            kept_for=self._kept_for(stored),
            fixed_seats=has_fixed_seats(table.charter),
            removed=access.is_removed,
        )

    def _kept_for(self, stored: StoredTable) -> tuple[str | None, ...]:
        seats, earlier = stored.table.seats, stored.table.charter.rematch_of
        players = self.profiles.names([each.reserved for each in seats if each.kept], stored)
        guests: list[str | None] = [None] * len(seats)
        if earlier and any(each.kept and not each.reserved for each in seats):
            with suppress(RefusedError, CorruptTableError, DatabaseError):
                guests = [each.name for each in self.tables.load(earlier).table.seats]
        return tuple(
            (players.get(seat.reserved) if seat.reserved else guest) if seat.kept else None
            for seat, guest in zip(seats, guests, strict=True)
        )
