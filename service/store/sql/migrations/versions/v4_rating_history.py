"""Each player's rating after each game, and the rivals who met."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "rating_history",
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("side", sa.SmallInteger(), nullable=False),
        sa.Column("place", sa.SmallInteger()),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("stale", sa.Boolean(), nullable=False),
        sa.Column("mu", sa.Double()),
        sa.Column("sigma", sa.Double()),
        sa.Column("games", sa.Integer()),
        sa.Column("wins", sa.Integer()),
        sa.PrimaryKeyConstraint("position", "player_id"),
    )
    op.create_index("rating_history_by_player", "rating_history", ["player_id", "game", "position"])
    stale = sa.text("stale")
    op.create_index(
        "rating_history_stale",
        "rating_history",
        ["position"],
        sqlite_where=stale,
        postgresql_where=stale,
    )
    op.create_table(
        "meetings",
        sa.Column("pair", sa.Text(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("pair", "position"),
    )
    op.create_index("meetings_by_position", "meetings", ["position"])
    # A rated table that was left or abandoned may now have other winners, so a worker refiles it.
    op.execute(
        """
        UPDATE tables SET due = 0 WHERE hash IS NOT NULL AND id IN (
            SELECT table_id FROM results
            WHERE rated AND (result LIKE '%"left"_true%' OR result LIKE '%"ending"_"abandoned"%'))
        """
    )
