"""Who may arrange a table that has not started."""

from dataclasses import dataclass
from typing import get_args

from domain.table.lobby import Power
from domain.table.seating import has_fixed_seats
from service.errors import (
    Forbidden,
    RefusedError,
    Unauthenticated,
)
from service.players.access import Access
from service.store.folding import StoredTable
from service.store.redis.presence import Presence

_WHILE_THE_HOST_IS_GONE: tuple[Power, ...] = ("seat_bot", "cancel")


@dataclass
class LobbyPolicy:
    presence: Presence

    def powers(self, access: Access) -> tuple[Power, ...]:
        if access.is_operator and not access.stored.table.charter.tournament:
            return get_args(Power)
        if has_fixed_seats(access.stored.table.charter):
            return ()
        if access.is_host:
            return get_args(Power)
        is_stranded = access.seat is not None and self._is_host_gone(access.stored)
        return _WHILE_THE_HOST_IS_GONE if is_stranded else ()

    def require_power(self, access: Access, power: Power) -> None:
        if access.caller.token is None:
            raise RefusedError(Unauthenticated.TOKEN_REQUIRED())
        if power not in self.powers(access):
            raise RefusedError(Forbidden.NOT_THE_HOST())

    def _is_host_gone(self, stored: StoredTable) -> bool:
        """A host who never sat down, such as a league's script, cannot be said to have gone."""
        has_sat = any(each.is_host for each in stored.secrets.arrivals.values())
        if not (has_sat or stored.table.charter.rematch_of):
            return False
        present = enumerate(self.presence.at(stored.table))
        return not any(is_here and stored.arrival(seat).is_host for seat, is_here in present)
