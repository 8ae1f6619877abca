"""Packed documents, snapshots that thin out, rewinds as ranges, and the courier's index."""

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"

_UNDONE_RUNS = """
INSERT INTO undoings (game_id, "first", "last")
SELECT game_id, min(seq), max(seq)
FROM (
    SELECT game_id, seq, seq - row_number() OVER (PARTITION BY game_id ORDER BY seq) AS run
    FROM journal WHERE undone
) AS entries
GROUP BY game_id, run
"""


def upgrade() -> None:
    op.create_table(
        "undoings",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("last", sa.Integer(), nullable=False),
        sa.Column("first", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_undoings_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "last", name=op.f("pk_undoings")),
    )
    op.execute(_UNDONE_RUNS)
    op.execute("ALTER TABLE journal DROP COLUMN undone")
    sqlite = op.get_bind().dialect.name == "sqlite"
    for name in ("games", "snapshots"):
        # A document stays as it is, but for its type, until it is next written or thinned out.
        with op.batch_alter_table(
            name,
            recreate="always" if sqlite else "never",
            table_kwargs={"sqlite_autoincrement": name == "games"},
        ) as table:
            if name == "snapshots":
                base = sa.Column("base", sa.Integer())
                table.add_column(base, insert_before="document" if sqlite else None)
            table.alter_column(
                "document",
                type_=sa.LargeBinary(),
                postgresql_using="convert_to(document, 'UTF8')",
            )
        op.execute(f"ALTER TABLE {name} RENAME COLUMN document TO packed")
    op.create_index(op.f("ix_snapshots_base_game_id"), "snapshots", ["base", "game_id"])
    op.create_index(op.f("ix_outbox_send_at"), "outbox", ["send_at"])
