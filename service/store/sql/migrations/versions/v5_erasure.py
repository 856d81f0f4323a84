"""What is left to scrub from the files, and which deleted tables were private."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("tables", sa.Column("was_private", sa.Boolean(), nullable=True))
    op.create_table(
        "unscrubbed", sa.Column("id", sa.Text(), nullable=False), sa.PrimaryKeyConstraint("id")
    )
    # One scrub cleans the files of everything, so one row of each kind is enough to ask for it.
    op.execute("INSERT INTO unscrubbed SELECT id FROM players WHERE erased LIMIT 1")
    op.execute("INSERT INTO unscrubbed SELECT id FROM tables WHERE hash IS NULL LIMIT 1")
