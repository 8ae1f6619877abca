"""Team mates and proxies, and the sheet that a game is to start from."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("seats", sa.Column("members", sa.JSON(), nullable=False, server_default="[]"))
    op.create_table(
        "starting_sheets",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_starting_sheets_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_starting_sheets")),
    )
