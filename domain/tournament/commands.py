"""What people ask of a tournament, and what its runner tells it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from domain.table.state import TableEnding
from domain.tournament.state import Game


@dataclass(frozen=True)
class Enter:
    name: str
    players: tuple[str, ...]
    entropy: str = ""


@dataclass(frozen=True)
class Confirm:
    entry: str


@dataclass(frozen=True)
class Remove:
    entry: str
    status: Literal["declined", "withdrawn", "disqualified"]
    reason: str | None = None


@dataclass(frozen=True)
class Replace:
    entry: str
    player: str
    substitute: str
    reason: str


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class SetResult:
    match: str
    winner: str | None
    reason: str


@dataclass(frozen=True)
class Cancel:
    reason: str


class TableResult(NamedTuple):
    """A row of the results log."""

    match: str
    table: str
    revision: int
    ending: TableEnding
    ended_at: int
    winners: tuple[int, ...] = ()
    scores: tuple[int, int] = (0, 0)
    # The sides that had a seat empty at the end, and so never began.
    absent: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Advance:
    """Take in this news, and go as far as the tournament then can."""

    # From a match and a game's number to the table that has been opened for it.
    opened: Mapping[tuple[str, int], str] = field(default_factory=dict)
    started: Collection[str] = ()
    results: Sequence[TableResult] = ()


@dataclass(frozen=True)
class Forget:
    player: str


Command: TypeAlias = (
    Enter | Confirm | Remove | Replace | Start | SetResult | Cancel | Advance | Forget
)


@dataclass(frozen=True)
class Context:
    """All that a decision may know from outside the tournament."""

    now: int
    secret: bytes = field(repr=False)
    # Which of these players may play in the club.
    members_among: Callable[[Collection[str]], Collection[str]]
    # The tables of those games that have an open dispute, or a ruling that is yet to be recorded.
    disputed_among: Callable[[Sequence[Game]], Collection[str]]
    by: str | None = None
    is_organiser: bool = False
