"""Each player's rating after each of its games, and which rivals met in each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, groupby
from typing import Any, NamedTuple

import sqlalchemy as sa

from service.settings import DAY
from service.store.profile import Placing, RatedGame, Rating
from service.store.sql import ratings
from service.store.sql.database import DatabaseStore, get_meta, set_meta
from service.store.sql.schema import meetings, rating_history

# Two rivals' earlier games are repeats for this long. No more than this many are looked at, so that
# a long history costs nothing.
REPEAT_MS = 30 * DAY * 1000
MOST_REPEATS = 100
# A run of games is read, and written, at once. This must be more than a table's seats.
ROWS_A_RUN = 400

# It rises with each write, so that ratings made from an older reading are not saved.
_VERSION = "rating-history"
_SAME_PLAYER = "player_id = h.player_id AND game = h.game"
_OLDEST_STALE = sa.text("SELECT min(position) FROM rating_history WHERE stale")
_END_OF_RUN = sa.text(
    "SELECT position FROM rating_history WHERE position >= :start"
    " ORDER BY position LIMIT 1 OFFSET :rows"
)
_TURNOUTS = sa.text(f"""
    SELECT h.position, h.player_id, h.game, h.side, h.place, h.won, h.stale,
        (SELECT min(position) FROM rating_history WHERE {_SAME_PLAYER} AND position >= :end),
        b.mu, b.sigma, b.games, b.wins, h.mu, h.sigma, h.games, h.wins
    FROM rating_history h LEFT JOIN rating_history b
    ON b.player_id = h.player_id AND b.position = (
        SELECT max(position) FROM rating_history WHERE {_SAME_PLAYER} AND position < h.position)
    WHERE h.position >= :start AND h.position < :end ORDER BY h.position, h.side, h.player_id
""")
_REPEATS = sa.text(f"""
    SELECT m.position, (
        SELECT count(*) FROM (
            SELECT ended_at FROM meetings WHERE pair = m.pair AND position < m.position
            ORDER BY position DESC LIMIT {MOST_REPEATS}
        ) earlier WHERE earlier.ended_at > m.ended_at - {REPEAT_MS})
    FROM meetings m WHERE m.position >= :start AND m.position < :end
""")
_MARK_REPEATS_STALE = sa.text(f"""
    UPDATE rating_history SET stale = TRUE WHERE NOT stale AND position IN (
        SELECT position FROM meetings WHERE pair = :pair AND position > :position
        ORDER BY position LIMIT {MOST_REPEATS})
""")
_ROW = "position = :position AND player_id = :player_id"
_MARK_STALE = sa.text(f"UPDATE rating_history SET stale = TRUE WHERE {_ROW}")
_DELETE = sa.text(f"DELETE FROM rating_history WHERE {_ROW}")
_SAVE = sa.text(
    "UPDATE rating_history SET stale = FALSE, mu = :mu, sigma = :sigma, games = :games,"
    f" wins = :wins WHERE {_ROW}"
)
_NO_END = 2**62


class Turnout(NamedTuple):
    """One player's part in one game."""

    position: int
    player_id: str
    game: str
    side: int
    place: int | None
    has_won: bool
    is_stale: bool
    # The position of the player's first game after this run.
    next_position: int | None
    # Each is `mu`, `sigma`, `games` and `wins`, which are null where there is no rating.
    before: tuple[Any, ...]
    after: tuple[Any, ...]

    @property
    def key(self) -> tuple[str, str]:
        return self.player_id, self.game

    def placing(self) -> Placing:
        return Placing(self.player_id, self.side, self.place, self.has_won)

    def rating_before(self) -> Rating | None:
        return None if None in self.before else Rating.of(*self.before)

    def rating_after(self) -> Rating | None:
        return None if None in self.after else Rating.of(*self.after)


class Run(NamedTuple):
    version: str | None
    games: list[list[Turnout]]
    # By position, the number of repeats for each pair of rivals.
    repeats: Mapping[int, list[int]]


class RatingHistory(DatabaseStore):
    def file(self, games: Sequence[RatedGame], connection: sa.Connection) -> None:
        """Write these games as stale, each in place of whatever had its position."""
        positions = [each.position for each in games]
        rows = [row for each in games for row in _history_rows(each)]
        met = [row for each in games for row in _meeting_rows(each)]
        had = connection.execute(meetings.select().where(meetings.c.position.in_(positions)))
        moved = {tuple(row) for row in had} ^ {tuple(row.values()) for row in met}
        _run_each(
            connection,
            _MARK_REPEATS_STALE,
            [{"pair": pair, "position": at} for pair, at, _ in moved],
        )
        connection.execute(meetings.delete().where(meetings.c.position.in_(positions)))
        _run_each(connection, meetings.insert(), met)
        # A player whom a correction leaves out keeps a row that counts for nothing.
        replaced = rating_history.update().where(rating_history.c.position.in_(positions))
        if connection.execute(replaced.values(place=None, stale=True)).rowcount:
            _run_each(connection, _DELETE, rows)
        _run_each(connection, rating_history.insert(), rows)
        _raise_version(connection)

    def from_oldest_stale(self) -> Run | None:
        with self._database.read() as connection:
            version = get_meta(connection, _VERSION)
            if (start := connection.scalar(_OLDEST_STALE)) is None:
                return None
            end = connection.scalar(_END_OF_RUN, {"start": start, "rows": ROWS_A_RUN})
            bounds, repeats = {"start": start, "end": end or _NO_END}, defaultdict(list)
            rows = connection.execute(_TURNOUTS, bounds).all()
            for position, count in connection.execute(_REPEATS, bounds):
                repeats[position].append(count)
            if get_meta(connection, _VERSION) != version:  # The two readings may not agree.
                return Run(version, [], {})
        turnouts = (Turnout._make((*row[:8], row[8:12], row[12:])) for row in rows)
        games = [list(game) for _, game in groupby(turnouts, lambda each: each.position)]
        return Run(version, games, repeats)

    def save(self, run: Run, rated: Mapping[Turnout, Rating], changed: ratings.RatingTable) -> None:
        """Save a run, and pass each change on: to the player's next game, or else to its rating."""
        rows = [
            dict(new, position=at.position, player_id=at.player_id) for at, new in rated.items()
        ]
        following = {each.key: each.next_position for each in rated if each.key in changed}
        stale = [{"player_id": id, "position": at} for (id, _), at in following.items() if at]
        final = {key: changed[key] for key, at in following.items() if not at}
        with self._database.write() as connection:
            if get_meta(connection, _VERSION) == run.version:
                _run_each(connection, _SAVE, rows)
                _run_each(connection, _MARK_STALE, stale)
                ratings.save(connection, final)
                _raise_version(connection)

    def start_again(self, follower: str) -> None:
        """Have every result filed again, and drop any rating that has no game behind it."""
        with self._database.write() as connection:
            set_meta(connection, follower, "0")
            ratings.delete_unearned(connection)


def _history_rows(game: RatedGame) -> list[dict[str, Any]]:
    shared = {"position": game.position, "game": game.game, "stale": True}
    return [
        shared | {"player_id": id, "side": side, "place": place, "won": has_won}
        for id, side, place, has_won in game.placings
    ]


def _meeting_rows(game: RatedGame) -> list[dict[str, Any]]:
    pairs = (
        f"{game.game} {one.player_id} {other.player_id}"
        for one, other in combinations(sorted(game.placings), 2)
        if one.side != other.side and one.place is not None
    )
    return [{"pair": pair, "position": game.position, "ended_at": game.ended_at} for pair in pairs]


def _run_each(connection: sa.Connection, statement: sa.Executable, rows: Sequence[Any]) -> None:
    if rows:
        connection.execute(statement, rows)


def _raise_version(connection: sa.Connection) -> None:
    set_meta(connection, _VERSION, str(int(get_meta(connection, _VERSION) or 0) + 1))
