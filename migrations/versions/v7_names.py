"""A game's own name."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    # SQLite rebuilds the table, so that the long document stays last in its rows.
    sqlite = op.get_bind().dialect.name == "sqlite"
    with op.batch_alter_table(
        "games",
        recreate="always" if sqlite else "never",
        table_kwargs={"sqlite_autoincrement": True},
    ) as games:
        games.add_column(sa.Column("name", sa.Text()), insert_before="document" if sqlite else None)
