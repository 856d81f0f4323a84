"""A table's commands, and how each is recovered from its first event."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from pydantic import JsonValue

from domain.actions import Action
from domain.events import Event, Move
from domain.game import AnyGame
from domain.language import Refusal
from domain.table import events
from domain.times import moment


@dataclass(frozen=True, slots=True)
class Join:
    seat: int | None
    name: str
    entropy: str | None = None
    # The seat that a rematch keeps for whoever is joining.
    entitled_to: int | None = None
    player: str | None = None
    key: str | None = None


@dataclass(frozen=True, slots=True)
class RegisterKey:
    seat: int
    key: str


@dataclass(frozen=True, slots=True)
class Act:
    seat: int
    action: Action
    turn: int | None = None


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int


@dataclass(frozen=True, slots=True)
class Hold:
    seat: int


@dataclass(frozen=True, slots=True)
class Resume:
    seat: int


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int


@dataclass(frozen=True, slots=True)
class ExtendDeadline:
    pass


@dataclass(frozen=True, slots=True)
class Abandon:
    reason: events.Closing


@dataclass(frozen=True, slots=True)
class Reserve:
    seat: int
    player: str | None


@dataclass(frozen=True, slots=True)
class DeclineSeat:
    seat: int


@dataclass(frozen=True, slots=True)
class SeatBot:
    seat: int
    level: str


@dataclass(frozen=True, slots=True)
class PauseClock:
    seat: int
    dispute: int
    until: int


@dataclass(frozen=True, slots=True)
class ResumeClock:
    dispute: int


@dataclass(frozen=True, slots=True)
class ApplyRemedy:
    dispute: int
    # The side that the game is awarded to. With none, it is annulled.
    side: int | None


# What a host does with a seat before the start, and a holder with a seat that is kept.
Arrangement: TypeAlias = Reserve | DeclineSeat | SeatBot
# What a dispute or its ruling does to a live table.
Arbitration: TypeAlias = PauseClock | ResumeClock | ApplyRemedy
SeatCommand: TypeAlias = Act | Leave | Resume | Resign | RegisterKey
Command: TypeAlias = (
    Join | SeatCommand | Hold | ExtendDeadline | Abandon | Arrangement | Arbitration
)


def command_for_event(first: Event) -> Command | None:
    """The command that begins with this event, if any does."""
    match first:
        case Move(seat=seat):
            return Act(seat, first.action())
        case events.SeatTaken(seat=seat, name=name, entropy=entropy, player=player, key=key):
            return Join(seat, name, entropy, entitled_to=seat, player=player, key=key)
        case events.KeyRegistered(seat=seat, key=key):
            return RegisterKey(seat, key)
        case events.SeatFreed(seat=seat) | events.SeatLeft(seat=seat):
            return Leave(seat)
        case events.SeatHeld(seat=seat):
            return Hold(seat)
        case events.SeatResumed(seat=seat):
            return Resume(seat)
        case events.Resigned(seat=seat):
            return Resign(seat)
    return _non_seat_command(first)


def _non_seat_command(first: Event) -> Command | None:
    match first:
        case events.DeadlineExtended():
            return ExtendDeadline()
        case events.TableClosed(reason=reason):
            return Abandon(reason)
        case events.ClockPaused(seat=seat, dispute=dispute, until=until):
            return PauseClock(seat, dispute, moment(until))
        case events.ClockResumed(dispute=dispute):
            return ResumeClock(dispute)
        case events.RemedyApplied(dispute=dispute, side=side):
            return ApplyRemedy(dispute, side)
        case events.SeatReserved(seat=seat, player=player):
            return Reserve(seat, player)
        case events.SeatDeclined(seat=seat):
            return DeclineSeat(seat)
        case events.BotSeated(seat=seat, level=level):
            return SeatBot(seat, level)
    return None


def as_sent(command: Command) -> dict[str, JsonValue]:
    """A seat's command as its receipt states it."""
    match command:
        case Act(action=action):
            return action.model_dump(mode="json")
        case Join(name=name, entropy=entropy, key=key):
            joined: dict[str, JsonValue] = {"type": "join", "name": name, "entropy": entropy}
            return joined | {"key": key} if key else joined
        case RegisterKey(key=key):
            return {"type": "key", "key": key}
        case Leave():
            return {"type": "leave"}
        case Resume():
            return {"type": "resume"}
        case Resign():
            return {"type": "resign"}
    raise ValueError(f"No seat sends {command}")


def from_sent(
    game: AnyGame, seat: int, sent: Mapping[str, JsonValue], turn: int | None
) -> SeatCommand | Refusal:
    """The reverse of `as_sent`, for a seat that has joined."""
    key = str(sent.get("key"))
    for command in (Leave(seat), Resume(seat), Resign(seat), RegisterKey(seat, key)):
        if as_sent(command) == sent:
            return command
    action = game.read_action(sent)
    return action if isinstance(action, Refusal) else Act(seat, action, turn)
