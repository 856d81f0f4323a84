"""The SQL tables. A change here needs a migration: see docs/contributor/storage.md."""

from typing import Any

import sqlalchemy as sa

from domain.table.figures import Figures

REVISION = "8"

metadata = sa.MetaData()


def _only_where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": sa.text(condition), "postgresql_where": sa.text(condition)}


def _figures() -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False) for name in Figures._fields]


def _stream(name: str) -> sa.Table:
    return sa.Table(
        name,
        metadata,
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("entry", sa.LargeBinary, nullable=False),
    )


meta = sa.Table(
    "meta",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
# A deleted table keeps its row, with only its id and `was_private`, so that it is never made again.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("created_at", sa.BigInteger),
    sa.Column("ended_at", sa.BigInteger),
    sa.Column("hash", sa.Text),
    sa.Column("summary", sa.Text),
    sa.Column("facets", sa.LargeBinary),
    sa.Column("disputed_at", sa.BigInteger),
    sa.Column("due", sa.BigInteger),
    sa.Column("was_private", sa.Boolean),
    sa.Index("tables_by_end", "ended_at", "created_at"),
    sa.Index("tables_disputed", "id", **_only_where("disputed_at IS NOT NULL")),
    sa.Index("tables_due", "due", **_only_where("due IS NOT NULL")),
)
chunks = sa.Table(
    "chunks",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("last_seq", sa.Integer, primary_key=True),
    sa.Column("entries", sa.LargeBinary, nullable=False),
)
checkpoints = sa.Table(
    "checkpoints",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("snapshot", sa.LargeBinary, nullable=False),
)
notes = sa.Table(
    "notes",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("note", sa.LargeBinary, nullable=False),
)
chat = sa.Table(
    "chat",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("player_id", sa.Text),
    sa.Column("message", sa.LargeBinary, nullable=False),
    sa.Index("chat_by_player", "player_id"),
)
reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("review", sa.LargeBinary, nullable=False),
)
facets = sa.Table(
    "facets",
    metadata,
    sa.Column("facet", sa.BigInteger, primary_key=True),
    sa.Column("created_at", sa.BigInteger, primary_key=True),
    sa.Column("table_id", sa.Text, primary_key=True),
    sqlite_with_rowid=False,
)
results = sa.Table(
    "results",
    metadata,
    sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("table_id", sa.Text, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    # 2 for anyone, 1 for the operator alone, and 0 once the table is deleted.
    sa.Column("audience", sa.SmallInteger, nullable=False),
    sa.Column("rated", sa.Boolean, nullable=False),
    sa.Column("result", sa.Text, nullable=False),
    sa.Column("deliver_at", sa.BigInteger),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Index("results_by_table", "table_id", "revision", unique=True),
    sa.Index("results_rated", "rated", "position"),
    sa.Index("results_by_audience", "audience", "position"),
    sa.Index(
        "results_to_deliver", "deliver_at", "position", **_only_where("deliver_at IS NOT NULL")
    ),
)
players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("profile", sa.Text, nullable=False),
    sa.Column("erased", sa.Boolean, nullable=False),
    # Each change to any player takes a higher number than the one before.
    sa.Column("change_number", sa.BigInteger),
    sa.Index("players_by_change", "change_number"),
)
# Erased players and deleted tables whose names the stores' files may still hold.
unscrubbed = sa.Table(
    "unscrubbed",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
)
player_facets = sa.Table(
    "player_facets",
    metadata,
    sa.Column("facet", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Index("player_facets_by_player", "player_id"),
)
ratings = sa.Table(
    "ratings",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("rating", sa.Double, nullable=False),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("wins", sa.Integer, nullable=False),
    sa.Index("ratings_by_rank", "game", "rating", "player_id"),
)
rating_history = sa.Table(
    "rating_history",
    metadata,
    sa.Column("position", sa.BigInteger, primary_key=True),
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("side", sa.SmallInteger, nullable=False),
    sa.Column("place", sa.SmallInteger),
    sa.Column("won", sa.Boolean, nullable=False),
    # Whether the rating after this game, which the next columns hold, must be worked out again.
    sa.Column("stale", sa.Boolean, nullable=False),
    sa.Column("mu", sa.Double),
    sa.Column("sigma", sa.Double),
    sa.Column("games", sa.Integer),
    sa.Column("wins", sa.Integer),
    sa.Index("rating_history_by_player", "player_id", "game", "position"),
    sa.Index("rating_history_stale", "position", **_only_where("stale")),
)
meetings = sa.Table(
    "meetings",
    metadata,
    # The game and the ids of two rivals.
    sa.Column("pair", sa.Text, primary_key=True),
    sa.Column("position", sa.BigInteger, primary_key=True),
    sa.Column("ended_at", sa.BigInteger, nullable=False),
    sa.Index("meetings_by_position", "position"),
)
# A deleted table keeps these rows, so that no statistic changes when it goes.
player_figures = sa.Table(
    "player_figures",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("side", sa.SmallInteger, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("listed", sa.Boolean, nullable=False),
    *_figures(),
    sa.Index("player_figures_by_player", "player_id"),
    sqlite_with_rowid=False,
)
player_totals = sa.Table(
    "player_totals",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    # A rival's id, or nothing for all of the player's tables.
    sa.Column("against", sa.Text, primary_key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("listed", sa.Boolean, primary_key=True),
    *_figures(),
    sqlite_with_rowid=False,
)
club_events = _stream("club_events")
tournament_events = _stream("tournament_events")
stream_facets = sa.Table(
    "stream_facets",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("facet", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Index("stream_facets_by_stream", "kind", "id"),
)
