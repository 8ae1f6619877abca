"""Where each seat has asked to start."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("seats", sa.Column("start", sa.Text(), nullable=False, server_default=""))
