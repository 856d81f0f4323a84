"""What a dispute may do to a live table: stop its clock for a while, and end it by a ruling."""

from domain.events import Event, GameEnded
from domain.language import Refusal
from domain.match import Ending
from domain.table.commands import ApplyRemedy, Arbitration, PauseClock, ResumeClock
from domain.table.events import ClockPaused, ClockResumed, RemedyApplied, TableClosed
from domain.table.refusals import Refused
from domain.table.seating import no_such_seat
from domain.table.state import Table
from domain.times import stamp

LONGEST_PAUSE_MS = 24 * 60 * 60 * 1000


def arbitrate(table: Table, command: Arbitration, at: int, secret: bytes) -> list[Event] | Refusal:
    if table.status == "waiting":
        return Refused.NOT_STARTED()
    match command:
        case PauseClock(seat, dispute, until):
            paused = ClockPaused(seat=seat, dispute=dispute, until=stamp(until))
            return no_such_seat(table, seat) or _judge_pause(table, command, at) or [paused]
        case ResumeClock(dispute):
            is_paused = any(each.dispute == dispute and each.until > at for each in table.pauses)
            return [ClockResumed(dispute=dispute)] if is_paused else Refused.NO_SUCH_PAUSE()
        case ApplyRemedy(dispute, side):
            applied = RemedyApplied(dispute=dispute, side=side)
            if side is None:
                return [applied, TableClosed(reason="by_operator", secret=secret.hex())]
            if not 0 <= side < table.match.sides:
                return Refused.NO_SUCH_SIDE(side=side)
            return [applied, GameEnded(winners=(side,), reason=Ending.AWARDED.code)]


def _judge_pause(table: Table, command: PauseClock, at: int) -> Refusal | None:
    if any(each.seat == command.seat or each.dispute == command.dispute for each in table.pauses):
        return Refused.PAUSE_USED()
    is_bounded = at < command.until <= at + LONGEST_PAUSE_MS
    is_persons = not table.seats[command.seat].is_original_bot
    return None if is_bounded and is_persons and table.charter.turn_ms else Refused.BAD_PAUSE()
