"""What can be asked of a table, and how each request is read back from the event that it left."""

from dataclasses import dataclass
from typing import TypeAlias

from pydantic import JsonValue

from domain.actions import Action
from domain.events import Event, Move
from domain.table.events import (
    BotSeated,
    Closing,
    DeadlineExtended,
    Resigned,
    SeatDeclined,
    SeatFreed,
    SeatLeft,
    SeatReserved,
    SeatResumed,
    SeatTaken,
    TableClosed,
)


@dataclass(frozen=True, slots=True)
class Join:
    seat: int | None
    name: str
    entropy: str | None = None
    # The seat that a rematch keeps for whoever is joining.
    entitled_to: int | None = None
    player: str | None = None


@dataclass(frozen=True, slots=True)
class Act:
    seat: int
    action: Action
    turn: int | None = None


@dataclass(frozen=True, slots=True)
class Leave:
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
    reason: Closing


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


# What a host does with a seat before the start, and a holder with a seat that is kept.
Arrangement: TypeAlias = Reserve | DeclineSeat | SeatBot
Command: TypeAlias = Join | Act | Leave | Resume | Resign | ExtendDeadline | Abandon | Arrangement


def command_behind(first: Event) -> Command | None:
    """The command that begins with this event, if any does."""
    match first:
        case Move(seat=seat):
            return Act(seat, first.action())
        case SeatTaken(seat=seat, name=name, entropy=entropy, player=player):
            return Join(seat, name, entropy, entitled_to=seat, player=player)
        case SeatFreed(seat=seat) | SeatLeft(seat=seat):
            return Leave(seat)
        case SeatResumed(seat=seat):
            return Resume(seat)
        case Resigned(seat=seat):
            return Resign(seat)
        case DeadlineExtended():
            return ExtendDeadline()
        case TableClosed(reason=reason):
            return Abandon(reason)
    return _arrangement_behind(first)


def _arrangement_behind(first: Event) -> Arrangement | None:
    match first:
        case SeatReserved(seat=seat, player=player):
            return Reserve(seat, player)
        case SeatDeclined(seat=seat):
            return DeclineSeat(seat)
        case BotSeated(seat=seat, level=level):
            return SeatBot(seat, level)
    return None


def as_sent(command: Command) -> dict[str, JsonValue]:
    """A seat's command as its receipt states it."""
    match command:
        case Act(action=action):
            return action.model_dump(mode="json")
        case Join(name=name, entropy=entropy):
            return {"type": "join", "name": name, "entropy": entropy}
        case Leave():
            return {"type": "leave"}
        case Resume():
            return {"type": "resume"}
        case Resign():
            return {"type": "resign"}
    raise ValueError(f"No seat sends {command}")
