"""When each shard last worked, and since when a game has been without the bot."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    # SQLite rebuilds the table, so that the long document stays last in its rows.
    sqlite = op.get_bind().dialect.name == "sqlite"
    with op.batch_alter_table(
        "games",
        recreate="always" if sqlite else "never",
        table_kwargs={"sqlite_autoincrement": True},
    ) as games:
        column = sa.Column("away_since", sa.DateTime())
        games.add_column(column, insert_before="document" if sqlite else None)
    op.create_table(
        "heartbeats",
        sa.Column("shard", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("shard", name=op.f("pk_heartbeats")),
    )
