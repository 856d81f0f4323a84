"""Each player's figures at each table, and their running totals."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    figures = ("games", "wins", "think_ms", "clock_moves", "deals", "luck")
    op.create_table(
        "player_figures",
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("side", sa.SmallInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in figures),
        sa.PrimaryKeyConstraint("table_id", "player_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("player_figures_by_player", "player_figures", ["player_id"])
    op.create_table(
        "player_totals",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("against", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in figures),
        sa.PrimaryKeyConstraint("player_id", "against", "game", "listed"),
        sqlite_with_rowid=False,
    )
    # A worker refiles each table that had a player, after any that a new note makes due at 0.
    op.execute("""UPDATE tables SET due = 1 WHERE due IS NULL AND summary LIKE '%"player"_"%'""")
