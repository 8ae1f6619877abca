"""Who has held each seat, the hidden seeds that a restore retired, and the uses of powers."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    # SQLite rebuilds the table, so that the long document stays last in its rows.
    sqlite = op.get_bind().dialect.name == "sqlite"
    with op.batch_alter_table(
        "games",
        recreate="always" if sqlite else "never",
        table_kwargs={"sqlite_autoincrement": True},
    ) as games:
        for name in ("former_players", "retired_seeds"):
            column = sa.Column(name, sa.JSON(), nullable=False, server_default="[]")
            games.add_column(column, insert_before="document" if sqlite else None)
    op.create_table(
        "power_uses",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("reported", sa.Boolean(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_power_uses_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "number", name=op.f("pk_power_uses")),
    )
