"""Telling a player of its tables: a seat, a start, a turn, an end."""

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, Queue
from typing import NamedTuple

from service.errors import CorruptTableError, RefusedError
from service.ops.limits import Limits
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.queries.own_tables import OwnTable, PlayerTables
from service.settings import Settings
from service.store.redis.presence import Presence
from service.store.redis.wakeups import Wakeups, player_topic
from service.store.tables import Tables

MOST_FOLLOWED = 200


class _Standing(NamedTuple):
    """What a player was last known to have at a table. `turn` is 0 unless the turn is its own."""

    status: str
    seat: int
    is_kept: bool
    is_away: bool
    turn: int


@dataclass
class OwnStream:
    settings: Settings
    tables: Tables
    wakeups: Wakeups
    presence: Presence
    profiles: Profiles
    policy: Policy
    limits: Limits
    player_tables: PlayerTables

    def follow(self, caller: Caller) -> Generator[list[OwnTable], None, None]:
        """Yield rows as they become news, from now. An empty list is a heartbeat."""
        player, known = self.policy.require_player(caller).id, dict[str, _Standing]()
        woken: Queue[tuple[str, int | None]] = Queue()
        topic, is_first = player_topic(player), True

        def wake(name: str, seq: int | None) -> None:
            woken.put((name, seq))

        with self.limits.held_open(caller.address), self.wakeups.calling(topic, partial(wake, "")):
            while True:
                ids = {*self.player_tables.live_ids(player, MOST_FOLLOWED), *known}
                with ExitStack() as watching:
                    for id in ids:
                        watching.enter_context(self.wakeups.calling(id, partial(wake, id)))
                    rows = self._news(player, known, [(id, None) for id in sorted(ids)])
                    yield self._to_send(caller, [] if is_first else rows)
                    is_first = False
                    for change in self._until_relisting(woken):
                        if rows := self._news(player, known, [change]):
                            yield self._to_send(caller, rows)

    def _until_relisting(
        self, woken: Queue[tuple[str, int | None]]
    ) -> Iterator[tuple[str, int | None]]:
        """Yield tables' wake-ups until the player's own comes, or a heartbeat is due."""
        until = time.monotonic() + self.settings.heartbeat_seconds
        with suppress(Empty):
            while (left := until - time.monotonic()) > 0 and (got := woken.get(timeout=left))[0]:
                yield got

    def _news(
        self, player: str, known: dict[str, _Standing], changes: Iterable[tuple[str, int | None]]
    ) -> list[OwnTable]:
        rows = []
        for id, reached in changes:
            before = known.pop(id, None)
            with suppress(CorruptTableError, RefusedError):
                table = self.tables.load(id, reached).table
                if (row := self.player_tables.row(player, table)) is None:
                    continue
                turn = table.turn if row.your_turn and not row.away else 0
                now = _Standing(row.status, row.seat, row.seats[row.seat].kept, row.away, turn)
                if not table.closing:
                    known[id] = now
                    self.presence.note(table, row.seat)
                # The listing may still have a table whose end has been told.
                if _is_news(before, now) and (before or not table.closing):
                    rows.append(row)
        return rows

    def _to_send(self, caller: Caller, rows: list[OwnTable]) -> list[OwnTable]:
        self.policy.player_of(caller)  # A token that has been revoked is told nothing more.
        return self.profiles.with_names(rows)


def _is_news(before: _Standing | None, now: _Standing) -> bool:
    """Everything is news but that the turn has passed to somebody else."""
    return before is None or now not in (before, before._replace(turn=0))
