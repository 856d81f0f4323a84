"""What a host does with a table before it starts, and a holder with a seat that is kept."""

from collections.abc import Callable

from domain.language import Phrase
from domain.malformed import Malformed
from domain.table.commands import Abandon, Command, DeclineSeat, Leave, Reserve, SeatBot
from domain.table.view import View
from service.commands import seats
from service.commands.requests import SeatChange
from service.commands.write import Intent, execute
from service.errors import RefusedError
from service.ops.limits import count_bot_table
from service.players.callers import Caller
from service.players.policy import Access, access_to
from service.queries.players import find
from service.queries.views import present_view
from service.store.folding import StoredTable
from service.wiring import Service

_ONE_FIELD = Phrase("either bot or reserved", "o bot o reserved")
_A_PLAYER = Phrase("a player's id", "el identificador de un jugador")


def change_seat(
    service: Service, caller: Caller, table_id: str, seat: int, change: SeatChange
) -> View:
    if change.model_fields_set != ({"bot"} if change.bot else {"reserved"}):
        sent = change.model_dump(exclude_unset=True)
        raise RefusedError(Malformed.BAD_VALUE(field="the body", value=sent, wanted=_ONE_FIELD))

    def command_for(access: Access) -> Command:
        access.require_host()
        seats.require_room_in_history(access.stored)
        if not change.bot:
            return Reserve(
                seat, None if change.reserved is None else reservable(service, change.reserved)
            )
        others = (each for number, each in enumerate(access.stored.table.seats) if number != seat)
        if all(each.is_bots_own for each in others) and access.stored.table.status == "waiting":
            count_bot_table(service, caller.address, table_id)
        return SeatBot(seat, change.bot)

    return _as_table(service, caller, table_id, command_for)


def vacate_seat(service: Service, caller: Caller, table_id: str, seat: int) -> View:
    """Free somebody's seat as the host, decline one that is kept for you, or leave your own."""
    access = access_to(service, service.tables.load(table_id), caller)
    if not (access.is_host or access.is_operator or access.kept_seat == seat):
        return seats.leave(service, caller, table_id, seat)

    def command_for(access: Access) -> Command:
        if access.kept_seat == seat:
            return DeclineSeat(seat)
        access.require_host()
        return Leave(seat)

    return _as_table(service, caller, table_id, command_for)


def cancel(service: Service, caller: Caller, table_id: str) -> View:
    def command_for(access: Access) -> Command:
        access.require_host()
        return Abandon("cancelled")

    return _as_table(service, caller, table_id, command_for)


def reservable(service: Service, player_id: str) -> str:
    if find(service, player_id) is None:
        raise RefusedError(Malformed.BAD_VALUE(field="reserved", value=player_id, wanted=_A_PLAYER))
    return player_id


def _as_table(
    service: Service, caller: Caller, table_id: str, command_for: Callable[[Access], Command]
) -> View:
    def intend(stored: StoredTable) -> Intent:
        return Intent(command_for(access_to(service, stored, caller)), {})

    return present_view(service, execute(service, table_id, "table", intend), None)
