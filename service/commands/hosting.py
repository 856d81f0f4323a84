"""What a host does with a table before it starts, and a holder with a seat that is kept."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.language import Phrase
from domain.malformed import Malformed
from domain.table.commands import Abandon, Command, DeclineSeat, Leave, Reserve, SeatBot
from domain.table.refusals import Refused
from domain.table.view import View
from service.commands.requests import SeatChange
from service.commands.seats import Seats, require_room_in_history
from service.commands.write import Intent, TableWriter
from service.errors import RefusedError
from service.ops.limits import Limits
from service.players.callers import Caller
from service.players.policy import Access, Policy
from service.players.profiles import Profiles
from service.queries.views import Views
from service.store.folding import StoredTable

_ONE_FIELD = Phrase("either bot or reserved", "o bot o reserved")
_A_PLAYER = Phrase("a player's id", "el identificador de un jugador")


@dataclass
class Hosting:
    profiles: Profiles
    policy: Policy
    views: Views
    limits: Limits
    writer: TableWriter
    seats: Seats

    def change_seat(self, caller: Caller, table_id: str, seat: int, change: SeatChange) -> View:
        if change.model_fields_set != ({"bot"} if change.bot else {"reserved"}):
            sent = change.model_dump(exclude_unset=True)
            raise RefusedError(Malformed.BAD_VALUE(field="the body", value=sent, wanted=_ONE_FIELD))

        def command_for(access: Access) -> Command:
            access.require_host()
            require_room_in_history(access.stored)
            if not change.bot:
                player = change.reserved
                return Reserve(seat, None if player is None else reservable(self.profiles, player))
            table = access.stored.table
            others = (each for number, each in enumerate(table.seats) if number != seat)
            if table.status == "waiting" and all(each.is_original_bot for each in others):
                self.limits.count_bot_table(caller.address, table_id)
            return SeatBot(seat, change.bot)

        return self._as_table(caller, table_id, command_for)

    def vacate_seat(self, caller: Caller, table_id: str, seat: int) -> View:
        """Free somebody's seat as the host, decline one that is kept for you, or leave your own."""
        access = self.policy.access(table_id, caller)
        if not (access.is_host or access.is_operator or access.kept_seat == seat):
            return self.seats.leave(caller, table_id, seat)

        def command_for(access: Access) -> Command:
            if access.kept_seat == seat:
                return DeclineSeat(seat)
            access.require_host()
            if access.stored.table.status == "playing":
                raise RefusedError(Refused.ALREADY_STARTED())
            return Leave(seat)

        return self._as_table(caller, table_id, command_for)

    def cancel(self, caller: Caller, table_id: str) -> View:
        def command_for(access: Access) -> Command:
            access.require_host()
            return Abandon("cancelled")

        return self._as_table(caller, table_id, command_for)

    def _as_table(
        self, caller: Caller, table_id: str, command_for: Callable[[Access], Command]
    ) -> View:
        def intend(stored: StoredTable) -> Intent:
            return Intent(command_for(self.policy.access_to(stored, caller)))

        return self.views.present(self.writer.execute(table_id, "table", intend), None)


def reservable(profiles: Profiles, player_id: str) -> str:
    if profiles.find(player_id) is None:
        raise RefusedError(Malformed.BAD_VALUE(field="reserved", value=player_id, wanted=_A_PLAYER))
    return player_id
