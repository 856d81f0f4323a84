"""Changes to players are numbered, so that Redis's copies can follow them."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.drop_index("players_unpublished", "players")
    with op.batch_alter_table("players") as players:  # SQLite has DROP COLUMN only from 3.35.
        players.drop_column("unpublished")
    op.add_column("players", sa.Column("change_number", sa.BigInteger(), nullable=True))
    op.execute(
        "UPDATE players SET change_number = numbered.number"
        " FROM (SELECT id, row_number() OVER (ORDER BY id) AS number FROM players) AS numbered"
        " WHERE players.id = numbered.id"
    )
    op.create_index("players_by_change", "players", ["change_number"])
