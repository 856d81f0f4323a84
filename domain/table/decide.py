"""The rules of the table itself: who may sit, leave and act, the deals, and the close."""

from collections.abc import Sequence

from domain.chance import Chance, FairChance
from domain.events import Event, GameEnded, Move, RoundEnded
from domain.game import Illegal
from domain.language import Refusal
from domain.match import Ending
from domain.table import commands, seating
from domain.table.agenda import deadline, people_to_act
from domain.table.arbitration import arbitrate
from domain.table.commands import Act, Command, Hold, Leave, RegisterKey, Resign, Resume
from domain.table.events import (
    DeadlineExtended,
    Resigned,
    SeatFreed,
    SeatHeld,
    SeatLeft,
    SeatResumed,
    TableClosed,
    TableCreated,
)
from domain.table.refusals import Refused
from domain.table.seating import no_such_seat
from domain.table.state import Actor, Commit, Table, apply, evolve, initial_table

TIMEOUTS_BEFORE_A_BOT_HOLDS = 3


def open_table(charter: TableCreated, secret: bytes, at: int) -> Commit:
    return _with_follow_up(initial_table(charter, at), Commit(at, "table", [charter]), secret)


def decide(
    table: Table, command: Command, actor: Actor, at: int, secret: bytes
) -> Commit | Refusal:
    if table.closing:
        return Illegal.GAME_OVER() if table.status == "finished" else Refused.TABLE_ABANDONED()
    refusal = _judge_host(table, command) if actor == "table" else None
    refusal = refusal or _judge_actor(table, command, actor, at)
    events = refusal or _events(table, command, at, secret)
    if isinstance(events, Refusal):
        return events
    commit = Commit(at, actor, events)
    return commit if _is_plain_move(table, commit) else _with_follow_up(table, commit, secret)


def _judge_host(table: Table, command: Command) -> Refusal | None:
    """A host's commands are recorded as the table's, since the record knows no other actor."""
    is_cancellation = command == commands.Abandon("cancelled")
    if not (isinstance(command, commands.Arrangement | Leave) or is_cancellation):
        return None
    is_waiting = table.status == "waiting"
    if isinstance(command, Leave) and not no_such_seat(table, command.seat):
        seat = table.seats[command.seat]
        # After the start the table takes out only a player, which it does when one is erased.
        if is_waiting or seat.player:
            return None if seat.occupancy else Refused.SEAT_NOT_TAKEN(seat=command.seat)
    return None if is_waiting else Refused.ALREADY_STARTED()


def _judge_actor(table: Table, command: Command, actor: Actor, at: int) -> Refusal | None:
    if isinstance(command, commands.SeatCommand) and (refusal := no_such_seat(table, command.seat)):
        return refusal
    match command, actor:
        case Act(seat) | Leave(seat) | Resume(seat) | Resign(seat) | RegisterKey(seat), "seat":
            may = table.seats[seat].occupancy is not None
        case Act(seat), "bot":
            may = table.seats[seat].bot is not None
        case Act(seat), "clock":
            may = seat in people_to_act(table) and _is_overdue(table, at)
        case commands.ExtendDeadline(), "table":
            may = _is_overdue(table, at)
        case commands.Abandon(reason), "table":
            unplayed = "never_started" if table.status == "waiting" else "idle"
            may = reason in (unplayed, "by_operator", "cancelled")
        case Hold(seat), "table":
            may = table.status == "playing" and _has_player_in_person(table, seat)
        case _, "table":
            may = isinstance(command, Leave | commands.Arrangement | commands.Arbitration)
        case _:
            may = isinstance(command, commands.Join) and actor == "seat"
    return None if may else Refused.WRONG_ACTOR(actor=actor)


def _has_player_in_person(table: Table, seat: int) -> bool:
    """Only a player can be banned, which is when the table has a bot hold its seat."""
    return not (no_such_seat(table, seat) or table.seats[seat].bot) and bool(
        table.seats[seat].player
    )


def _is_overdue(table: Table, at: int) -> bool:
    due = deadline(table)
    return due is not None and at >= due


def _events(  # noqa: C901
    table: Table, command: Command, at: int, secret: bytes
) -> Sequence[Event] | Refusal:
    is_waiting = table.status == "waiting"
    match command:
        case commands.Join():
            return seating.join(table, command)
        case commands.Reserve() | commands.DeclineSeat() | commands.SeatBot():
            return seating.arrange(table, command)
        case commands.PauseClock() | commands.ResumeClock() | commands.ApplyRemedy():
            return arbitrate(table, command, at, secret)
        case RegisterKey(seat, key):
            return seating.register_key(table, seat, key)
        case Leave(seat):
            return [SeatFreed(seat=seat) if is_waiting else SeatLeft(seat=seat)]
        case Hold(seat):
            return [SeatHeld(seat=seat)]
        case Resume(seat):
            return [SeatResumed(seat=seat)] if table.seats[seat].is_away else Refused.NOT_AWAY()
        case commands.Abandon(reason):
            return [TableClosed(reason=reason, secret=secret.hex())]
        case commands.ExtendDeadline():
            return [DeadlineExtended()]
        case Act() | Resign() if is_waiting:
            return Refused.NOT_STARTED()
        case Act(turn=turn) if turn is not None and turn != table.turn:
            return Refused.TURN_PASSED(turn=turn, now=table.turn)
        case Act(seat, action):
            return table.game.decide(table.match, seat, action, _chance(table, secret))
        case Resign(seat):
            return _resign(table, seat)


def _resign(table: Table, seat: int) -> Sequence[Event] | Refusal:
    if table.match.sides != 2:
        return Refused.RESIGNATION_NEEDS_TWO_SIDES()
    winner = 1 - table.match.side(seat)
    return [Resigned(seat=seat), GameEnded(winners=(winner,), reason=Ending.RESIGNATION.code)]


def _is_plain_move(table: Table, commit: Commit) -> bool:
    """Whether this is a plain move in the middle of a round. Such a move need not be folded."""
    first, last = commit.events[0], commit.events[-1]
    return (
        isinstance(first, Move)
        and not (table.match.over or isinstance(last, RoundEnded | GameEnded))
        and not (commit.actor == "clock" or table.seats[first.seat].is_away)
        and table.seq + len(commit.events) < table.charter.max_events
    )


def _with_follow_up(before: Table, commit: Commit, secret: bytes) -> Commit:
    """The command's own events, and then all that the table does by itself."""
    table, events = evolve(before, commit), list(commit.events)
    if table.closing:
        return commit
    if table.match.over != "game":
        events += _bot_takeover_events(table, commit.actor, events[0])
    is_full = not any(seat.is_free for seat in table.seats)
    while is_full and table.match.over == "round" and not table.game.to_act(table.match):
        for event in table.game.next_round(table.match, _chance(table, secret)):
            events.append(event)
            table = apply(table, event)
    if table.match.over == "game":
        events.append(TableClosed(reason="finished", secret=secret.hex()))
    elif before.seq + len(events) >= table.charter.max_events:
        events.append(TableClosed(reason="event_limit", secret=secret.hex()))
    return Commit(commit.at, commit.actor, events)


def _bot_takeover_events(table: Table, actor: Actor, first: Event) -> list[Event]:
    """A bot holds the seat that keeps running out of time, until its player acts again."""
    if not isinstance(first, Move):
        return []
    seat = table.seats[first.seat]
    if actor == "clock" and seat.timeouts >= TIMEOUTS_BEFORE_A_BOT_HOLDS:
        return [SeatHeld(seat=first.seat)]
    return [SeatResumed(seat=first.seat)] if actor == "seat" and seat.is_away else []


def _chance(table: Table, secret: bytes) -> Chance:
    return FairChance(secret, table.id, tuple([seat.entropy for seat in table.seats]))
