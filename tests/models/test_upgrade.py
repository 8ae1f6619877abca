import shutil
import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from models import upgrade as upgrading
from models.database import Database, DatabaseError
from models.tables import metadata
from models.upgrade import upgrade
from tests.support.postgres import on_both

NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    op.execute("UPDATE games SET faults = 7")
"""


@on_both
async def test_the_migrations_build_exactly_the_tables(host):
    async with host.database.read() as db:
        drift = await db.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    assert drift == []


def test_every_foreign_key_has_an_index_so_that_no_deletion_reads_a_whole_table():
    for table in metadata.tables.values():
        leading = {index.columns[0] for index in (table.primary_key, *table.indexes)}
        assert {key.parent for key in table.foreign_keys} <= leading, table.name


async def test_a_file_is_backed_up_before_it_is_migrated(host, tmp_path, monkeypatch):
    await host.begin("hills")
    async with host.database.read() as db:
        head = await db.scalar(text("SELECT version_num FROM alembic_version"))
    later = shutil.copytree(str(files("migrations")), tmp_path / "later")
    (later / "versions/next.py").write_text(NEXT_MIGRATION.format(head=head))
    monkeypatch.setattr(upgrading, "files", lambda _: later)
    await upgrade(host.database)
    for name, faults in (("margrave.db", 7), (f"margrave.db.schema-{head}.bak", 0)):
        with closing(sqlite3.connect(tmp_path / name)) as copy:
            assert copy.execute("SELECT faults FROM games").fetchall() == [(faults,)]

    monkeypatch.undo()
    with pytest.raises(DatabaseError, match="newer Margrave"):
        await upgrade(host.database)


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "notes.db").write_text("My notes. " * 100)
    database = Database(f"sqlite:///{tmp_path / 'notes.db'}")
    with pytest.raises(DatabaseError, match=r"notes\.db: file is not a database"):
        await upgrade(database)
    await database.close()
    assert (tmp_path / "notes.db").read_text() == "My notes. " * 100


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("games.db", "not a URL"),
        ("mysql://x/y", "mysql"),
        ("sqlite://", "names no file"),
        ("postgresql://me:p@ss@localhost/games", "as %40"),
    ],
)
def test_a_url_that_will_not_do_says_why(url, cause):
    with pytest.raises(DatabaseError, match=cause):
        Database(url)
