"""The one shape of every follower of a log: a name, a stored position and a handler."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from service.store.pairing import Pairing

if TYPE_CHECKING:
    from service.store.sql.results import LoggedResult, Update

Item = TypeVar("Item")
Done = TypeVar("Done", contravariant=True)


class Position(Protocol[Item, Done]):
    """How far a follower has read. It is kept in a store, so any process can go on from it."""

    def unread(self) -> Sequence[Item]: ...

    def advance(self, items: Sequence[Item], done: Done, /) -> None:
        """Move past these. `done` is what the handler returned, to be stored in the same step."""


@dataclass
class Projection(Generic[Item, Done]):
    """A handler may be given an item twice, if a process dies before the position has moved."""

    name: str
    position: Position[Item, Done]
    handler: Callable[[Sequence[Item]], Done]
    # The follower waits this many seconds after each run.
    pause: float = 0

    def run(self) -> bool:
        """Handle one batch. Return False if there was none."""
        if items := self.position.unread():
            self.position.advance(items, self.handler(items))
        return bool(items)


@dataclass
class ResultsPosition:
    """A position among the rated results, which the database stores under a follower's name."""

    database: Pairing
    name: str
    read_from: int = 0

    def unread(self) -> Sequence["LoggedResult"]:
        results = self.database.required().results
        self.read_from = results.position_of(self.name)
        return results.rated_after(self.read_from)

    def advance(self, items: Sequence["LoggedResult"], update: "Update") -> None:
        self.database.required().results.move_position(self.name, self.read_from, update)


@dataclass
class Schedule(Generic[Item]):
    """A position that is stored item by item, as the time at which each is next due."""

    unread: Callable[[], Sequence[Item]]

    def advance(self, items: Sequence[Item], done: None) -> None:
        """Do nothing: the handler has set each item's next time."""
