"""Who may take a seat, and what a host may do with one before the start."""

from domain.events import Event
from domain.language import Refusal
from domain.table.commands import Arrangement, DeclineSeat, Join, Reserve, SeatBot
from domain.table.events import (
    BotSeated,
    KeyRegistered,
    SeatDeclined,
    SeatReserved,
    SeatTaken,
    TableCreated,
)
from domain.table.refusals import Refused
from domain.table.state import Table

# Without a limit, a seat could run its table up to `max_events` and so escape a loss.
MOST_NEW_KEYS = 50


def no_such_seat(table: Table, seat: int) -> Refusal | None:
    last = len(table.seats) - 1
    return None if 0 <= seat <= last else Refused.NO_SUCH_SEAT(seat=seat, last=last)


def has_fixed_seats(charter: TableCreated) -> bool:
    """The server chose who sits where, so the table has no host, and no seat for a stranger."""
    return bool(charter.tournament or (charter.kept and not charter.rematch_of))


def seat_of_player(table: Table, player: str | None) -> int | None:
    """The seat that the player has, had, or is being kept."""
    seats = enumerate(table.seats)
    return next((n for n, seat in seats if player and player in (seat.player, seat.reserved)), None)


def join(table: Table, command: Join) -> list[Event] | Refusal:
    own = seat_of_player(table, command.player)
    if own is not None and (command.seat not in (None, own) or not table.seats[own].is_free):
        return Refused.HAS_A_SEAT(seat=own)
    if table.charter.rated and not command.player:
        return Refused.PLAYERS_ONLY()
    number = next((n for n in (command.seat, own, command.entitled_to) if n is not None), None)
    if number is None:
        free = [each for each, seat in enumerate(table.seats) if seat.is_free]
        if not free:
            return Refused.TABLE_FULL()
        number = min(free, key=lambda each: table.seats[each].kept)
    if refusal := _not_free(table, number):
        return refusal
    seat = table.seats[number]
    if seat.kept and number != (own if seat.reserved else command.entitled_to):
        return Refused.SEAT_KEPT(seat=number)
    return [
        SeatTaken(
            seat=number,
            name=command.name,
            entropy=command.entropy,
            player=command.player,
            key=command.key,
        )
    ]


def register_key(table: Table, seat: int, key: str) -> list[Event] | Refusal:
    if table.seats[seat].new_keys >= MOST_NEW_KEYS:
        return Refused.TOO_MANY_NEW_KEYS(limit=MOST_NEW_KEYS)
    return [KeyRegistered(seat=seat, key=key)]


def arrange(table: Table, command: Arrangement) -> list[Event] | Refusal:
    if refusal := _not_free(table, command.seat):
        return refusal
    match command:
        case Reserve(seat, player):
            if (own := seat_of_player(table, player)) not in (None, seat):
                return Refused.HAS_A_SEAT(seat=own)
            return [SeatReserved(seat=seat, player=player)]
        case DeclineSeat(seat):
            is_kept = table.seats[seat].kept
            return [SeatDeclined(seat=seat)] if is_kept else Refused.SEAT_NOT_TAKEN(seat=seat)
        case SeatBot(seat, level):
            is_rated = table.charter.rated
            return Refused.PLAYERS_ONLY() if is_rated else [BotSeated(seat=seat, level=level)]


def _not_free(table: Table, seat: int) -> Refusal | None:
    if refusal := no_such_seat(table, seat):
        return refusal
    return None if table.seats[seat].is_free else Refused.SEAT_TAKEN(seat=seat)
