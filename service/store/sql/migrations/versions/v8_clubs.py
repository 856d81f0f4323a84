"""The streams of clubs and tournaments, and what they are filed under."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    for name in ("club_events", "tournament_events"):
        op.create_table(
            name,
            sa.Column("id", sa.Text(), nullable=False),
            sa.Column("version", sa.Integer(), nullable=False),
            sa.Column("entry", sa.LargeBinary(), nullable=False),
            sa.PrimaryKeyConstraint("id", "version"),
        )
    op.create_table(
        "stream_facets",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("facet", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("kind", "facet", "id"),
    )
    op.create_index("stream_facets_by_stream", "stream_facets", ["kind", "id"])
