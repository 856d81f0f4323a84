"""A table as its events leave it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Generic, Literal

from domain.events import Event, Move, SeatEvent
from domain.frozen import replace
from domain.game import AnyGame
from domain.games import GAMES_BY_VERSION
from domain.match import Match, OptionsT, RoundT, put
from domain.table import events
from domain.table.events import TABLE_EVENTS, Closing, TableCreated
from domain.times import moment

Actor = Literal["seat", "bot", "clock", "table"]
Status = Literal["waiting", "playing", "finished", "abandoned"]
TableEnding = Literal["played_out", "resignation", "abandoned", "cancelled", "annulled", "awarded"]

BOT_NAME = "Bot"
# What the history calls a player, whose own name is looked up when it is shown.
PLAYER_NAME = "Player"
STAND_IN = "basic"


@dataclass(frozen=True)
class Commit:
    """The events of one command. The first is the actor's doing; the rest follow from it."""

    at: int
    actor: Actor
    events: Sequence[Event]


@dataclass(frozen=True)
class Seat:
    name: str | None = None
    bot: str | None = None
    # The `seq` at which the person in this seat joined. Their token is valid until it changes.
    occupancy: int | None = None
    entropy: str = ""
    timeouts: int = 0
    # Free, and kept for a guest of the game before or for the player in `reserved`.
    kept: bool = False
    reserved: str | None = None
    player: str | None = None
    left: bool = False
    # The public key that signs its person's commands.
    key: str | None = None
    new_keys: int = 0

    @property
    def is_free(self) -> bool:
        return self.name is None

    @property
    def is_original_bot(self) -> bool:
        return self.bot is not None and self.occupancy is None and not self.left

    @property
    def is_away(self) -> bool:
        return self.occupancy is not None and self.bot is not None


@dataclass(frozen=True)
class Pause:
    seat: int
    dispute: int
    until: int


@dataclass(frozen=True)
class TableOf(Generic[OptionsT, RoundT]):
    charter: TableCreated
    match: Match[OptionsT, RoundT]
    seats: tuple[Seat, ...]
    created_at: int
    last_at: int
    # When the present wait began, for the turn clock and the bots' delay.
    waiting_since: int
    seq: int = 0
    turn: int = 0
    to_act: tuple[int, ...] = ()
    closing: Closing | None = None
    was_resigned: bool = False
    # Every pause so far, including those that have ended.
    pauses: tuple[Pause, ...] = ()
    remedy: events.RemedyApplied | None = None
    # From a deal or a person's turn, until a bot takes one or the person keeps their hand.
    is_hand_new: bool = False

    @property
    def id(self) -> str:
        return self.charter.table

    @property
    def game(self) -> AnyGame:
        return GAMES_BY_VERSION[self.charter.game, self.charter.rules_version]

    @property
    def status(self) -> Status:
        if self.closing:
            return "finished" if self.closing == "finished" else "abandoned"
        return "playing" if self.match.round_number else "waiting"

    @property
    def ending(self) -> TableEnding | None:
        if self.remedy:
            return "annulled" if self.remedy.side is None else "awarded"
        if self.closing == "finished":
            return "resignation" if self.was_resigned else "played_out"
        if self.closing == "cancelled":
            return "cancelled"
        return "abandoned" if self.closing else None


Table = TableOf[Any, Any]


def initial_table(charter: TableCreated, at: int) -> Table:
    """The table that `charter` describes, with no event yet folded into it."""
    game = GAMES_BY_VERSION[charter.game, charter.rules_version]
    seats = tuple(
        Seat(BOT_NAME, level)
        if level
        else Seat(kept=seat in charter.kept or bool(player), reserved=player)
        for seat, (level, player) in enumerate(zip_longest(charter.bots, charter.reserved))
    )
    match = game.start(charter.seats, game.options.model_validate(charter.options))
    return TableOf(charter, match, seats, created_at=at, last_at=at, waiting_since=at)


def evolve(before: Table | None, commit: Commit) -> Table:
    first = commit.events[0]
    if before is None:
        if not isinstance(first, TableCreated):
            raise ValueError(f"A table cannot begin with {first.type}")
        before = initial_table(first, commit.at)
    table = before
    for event in commit.events:
        table = apply(table, event)
    to_act = () if table.closing else table.game.to_act(table.match)
    is_new_round = table.match.round_number != before.match.round_number
    advances_turn = isinstance(first, Move) and first.advances_turn
    is_new_turn = is_new_round or to_act != before.to_act or advances_turn
    has_new_seat = bool({*to_act} - {*before.to_act})
    is_new_wait = is_new_round or has_new_seat or _restarts_clock(commit, to_act)
    return replace(
        table,
        seats=_count_timeouts(table.seats, commit, to_act, is_new_wait),
        seq=before.seq + len(commit.events),
        turn=before.turn + is_new_turn,
        to_act=to_act,
        last_at=commit.at,
        pauses=_pauses_after(before.pauses, first, commit.at),
        waiting_since=commit.at if is_new_wait else before.waiting_since,
        is_hand_new=is_new_round or _is_hand_new(before, commit),
    )


def apply(table: Table, event: Event) -> Table:
    """Apply one event to the seats and the match. `evolve` updates the turn and the clock."""
    if type(event) not in TABLE_EVENTS:
        return replace(table, match=table.game.evolve(table.match, event))
    if isinstance(event, events.TableClosed):
        return replace(table, closing=event.reason)
    if isinstance(event, events.Resigned):
        return replace(table, was_resigned=True)
    if isinstance(event, events.RemedyApplied):
        return replace(table, remedy=event)
    if (number := getattr(event, "seat", None)) is None:
        return table
    seat = _seat_after(table.seats[number], event, table.seq + 1)
    return replace(table, seats=put(table.seats, number, seat))


def _seat_after(seat: Seat, event: Event, seq: int) -> Seat:
    match event:
        case events.SeatTaken(name=name, entropy=entropy, player=player, key=key):
            return Seat(
                name, None, seq, entropy or "", reserved=seat.reserved, player=player, key=key
            )
        case events.KeyRegistered(key=key):
            return replace(seat, key=key, new_keys=seat.new_keys + 1)
        case events.SeatFreed():
            return Seat(kept=bool(seat.reserved), reserved=seat.reserved)
        case events.SeatReserved(player=player):
            return Seat(kept=bool(player), reserved=player)
        case events.SeatDeclined():
            return Seat()
        case events.BotSeated(level=level):
            return Seat(BOT_NAME, level)
        case events.SeatLeft():
            return replace(seat, bot=STAND_IN, occupancy=None, left=True)
        case events.SeatHeld():
            return replace(seat, bot=STAND_IN)
        case events.SeatResumed():
            return replace(seat, bot=None)
    return seat


def _pauses_after(pauses: tuple[Pause, ...], first: Event, at: int) -> tuple[Pause, ...]:
    match first:
        case events.ClockPaused(seat=seat, dispute=dispute, until=until):
            return (*pauses, Pause(seat, dispute, moment(until)))
        case events.ClockResumed(dispute=dispute):
            return tuple(replace(p, until=at) if p.dispute == dispute else p for p in pauses)
    return pauses


def _is_hand_new(before: Table, commit: Commit) -> bool:
    first, is_by_person = commit.events[0], commit.actor == "seat"
    if not isinstance(first, Move):
        return before.is_hand_new
    if first.advances_turn:
        return is_by_person
    return before.is_hand_new and not (is_by_person and first.keeps_hand())


def _restarts_clock(commit: Commit, to_act: tuple[int, ...]) -> bool:
    if any(
        isinstance(event, events.SeatResumed) and event.seat in to_act for event in commit.events
    ):
        return True
    return commit.events[0].restarts_clock


def _count_timeouts(
    seats: tuple[Seat, ...], commit: Commit, to_act: tuple[int, ...], is_new_wait: bool
) -> tuple[Seat, ...]:
    first = commit.events[0]
    if not isinstance(first, SeatEvent):
        return seats
    seat = seats[first.seat]
    if commit.actor == "seat" and seat.timeouts:
        return put(seats, first.seat, replace(seat, timeouts=0))
    # The clock may need several moves to get through one turn: discards, and then the draw.
    if commit.actor == "clock" and (is_new_wait or first.seat not in to_act):
        return put(seats, first.seat, replace(seat, timeouts=seat.timeouts + 1))
    return seats
