"""The scene of each command that is retold, with no read or fold that a sentence does not need."""

from collections.abc import Callable
from functools import partial, reduce

from domain.events import Event, GameEnded, PointsScored, RoundEnded, RoundStarted
from domain.game import AnyMatch, AnyScene
from domain.table.chain import HashedCommit
from domain.table.events import TABLE_EVENTS
from domain.table.state import Table

_NEED_A_SCENE = {PointsScored, RoundEnded, GameEnded}


class Scenes:
    """For one pass over a table's commands. One that may start in mid-round needs `table_at`."""

    def __init__(self, table: Table, table_at: Callable[[int], Table] | None = None) -> None:
        self._game, self._table_at = table.game, table_at
        self._blank = table.game.start(table.charter.seats, table.match.options)
        # The round as it was last folded, and its events since. Its scores may be wrong.
        self._match: AnyMatch | None = None
        self._unfolded: list[Event] = []
        self._last: HashedCommit | None = None

    def next(self, hashed: HashedCommit) -> AnyScene | None:
        """Take every command in order. Its scene is good until the next is taken."""
        for event in self._last.commit.events if self._last else ():
            if isinstance(event, RoundStarted):
                self._match, self._unfolded = self._blank, []
            if type(event) not in TABLE_EVENTS:
                self._unfolded.append(event)
        self._last, events = hashed, hashed.commit.events
        if _NEED_A_SCENE.isdisjoint(map(type, events)):
            return None
        return self._game.scene(self._blank, events, partial(self._before, hashed.first_seq))

    def _before(self, seq: int) -> AnyMatch:
        if self._match:
            self._match = reduce(self._game.evolve, self._unfolded, self._match)
        else:
            self._match = self._table_at(seq - 1).match if self._table_at else self._blank
        self._unfolded = []
        return self._match
